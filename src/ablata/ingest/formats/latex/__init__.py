"""LaTeX source to a Document: files -> tokens -> expanded tokens -> parts -> Document.

pylatexenc lends only its table of symbols. Its parser does not expand a paper's own macros, which
often hold the method's name, and is more than ten times as slow as all of this.
"""
