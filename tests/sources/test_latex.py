import gzip
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sources import assert_well_formed, blocks, cited, latex, tar_gz

from ablata.ingest.formats.latex import archive
from ablata.ingest.formats.latex.reader import read_latex
from ablata.schemas.errors import AblataError

BIBITEMS = r"""\begin{thebibliography}{9}
\providecommand{\natexlab}[1]{#1}
\bibitem[{Ames et~al.(2016)}]{ames} Kim Ames, Lu Bo, and Jo Cho. 2016.
\newblock Deep vs. wide nets. \newblock In \emph{Proceedings of NIPS}.
\bibitem{dam} A.~van Dam and B.~Li. \newblock Dropout again. \newblock arXiv:1502.03167, 2015.
\end{thebibliography}"""
BIB = r"""@string{nips = "NIPS"}
@inproceedings{Ames, title={Deep vs. {W}ide Nets}, author={Ames, Kim}, booktitle=nips, year=2016}
@article{unused, title={Never Cited}, author={No Body}, year=2000}"""
BIBLATEX = r"""\entry{ames}{article}{}
  \name{author}{1}{}{%
    {{hash=1}{%
       family={Ames},
       familyi={A\bibinitperiod},
       given={Kim\bibnamedelima J.},
       giveni={K\bibinitperiod}}}%
  }
  \field{title}{Deep vs. {W}ide Nets}
  \field{year}{2016}
\endentry"""


def read(body, preamble="", **others):
    files = {"main.tex": latex(body, preamble), **{name.replace("_", "."): t for name, t in others.items()}}
    return read_latex({name: text.encode() for name, text in files.items()})


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("one\ntwo % gone\nthree 5\\% four%\n  teen", "one two three 5% fourteen"),
        (r"\textbf{a \emph{b}} {\it c}~d --- ``e''", "a b c d — “e”"),
        (r"Sch\"{o}lkopf, Mart\'{\i}n, Stra\ss e, \v Capek", "Schölkopf, Martín, Straße, Čapek"),
        (
            r"$\alpha = 10^{-4}$, BERT$_{\text{BASE}}$, $\frac{a+b}{2}$ $x$$y$",
            "α = 10⁻⁴, BERT_BASE, (a+b)/2 xy",
        ),
        (r"\url{http://a.b/c%20_d} \href{http://x/%7E}{here} \verb|\a{%|", r"http://a.b/c%20_d here \a{%"),
        (r"a\vspace*{-2mm} \textcolor{red}{b} \vskip -0.1in c\\[2pt]d \unknown{e}", "a b c d e"),
        (r"\newcommand{\ours}{Fast\-Net\xspace}\def\v/{v2}\ours{} and \ours \v/", "FastNet and FastNet v2"),
        (r"\newcommand\pair[2][x]{(#1, #2)}\pair{b} \pair[a]c", "(x, b) (a, c)"),
        (r"\def\b#1{<#1>}\b{\b{\b{a}}}", "<<<a>>>"),
        (r"\let\old\emph\renewcommand{\emph}[1]{\old{#1!}}\emph{a}", "a!"),
        (r"\newcommand{\hide}[1]{}a\hide{b} \iffalse c \ifx\a\b d\fi \else e\fi", "a e"),
        (r"\newif\iflong \iflong a\else b\fi \longtrue\iflong c\else d\fi", "b c"),
        (r"\def\long{1}\ifnum\long=1 a\fi \ifnum\long>1 b\fi \if1\long c\fi \if 0 d\fi", "a c"),
        (r"\ifx\net\undefined\def\net{a}\fi \ifdefined\net\net\else b\fi", "a"),
        ("a\xa0\x1b[31mb\x07", "a b"),
        (r"\newenvironment{aside}[1]{#1: }{.}\begin{aside}{Note}a\end{aside}", "Note: a."),
        (r"\newacronym{gan}{GAN}{adversarial net}\gls{gan}, \glspl{gan}", "adversarial net (GAN), GANs"),
        ("a \\begin{comment}b\\end{comment}\\begin{verbatim}\\end{document}\\end{verbatim} c", "a c"),
        (r"a \label{never closed \begin{table} b \iffalse c [d", "a never closed b c [d"),
    ],
)
def test_text_reads_as_it_is_printed(source, text):
    assert read(source).text == text


def test_a_paragraph_stays_whole_around_floats_formulas_and_footnotes():
    document = read(
        r"""\begin{abstract}Short.\end{abstract}
        \section[S]{Method}\label{m} We use\footnote{Mostly.}
        \begin{figure}[t]\includegraphics[width=1cm]{f}\caption{A plot.}\label{f}\end{figure}
        the loss \begin{equation}x=1\label{e}\end{equation} of \eqref{e}, Figure~\ref{f} and \autoref{a}.
        \paragraph{Limits.} \begin{itemize}[nosep]\item One \item

        Two\end{itemize} After.
        \appendix\section{More}\subsection{Detail}\label{a}"""
    )
    assert blocks(document)[2:-2] == [
        ("heading", "Method"),
        ("paragraph", "We use the loss of (1), Figure 1 and Appendix A.1."),
        ("footnote", "Mostly."),
        ("caption", "Figure 1: A plot."),
        ("other", "x=1"),
        ("heading", "Limits"),
        ("paragraph", "• One"),
        ("paragraph", "• Two"),
        ("paragraph", "After."),
    ]
    assert [(section.title, section.level, section.appendix) for section in document.sections] == [
        ("Abstract", 1, False),
        ("Method", 1, False),
        ("Limits", 4, False),
        ("More", 1, True),
        ("Detail", 2, True),
    ]


def test_a_table_keeps_values_under_their_heads():
    document = read(
        r"""\begin{table*}\caption{Scores.}\resizebox{\linewidth}{!}{\begin{tabular}{@{}l|cc@{}}\toprule
        \multirow{2}{*}{Model} & \multicolumn{2}{c}{R\&D} \\ \cmidrule(l{2pt}r){2-3}
        & \begin{tabular}{c}top\\1\end{tabular} & \makecell{top\\5} \\[1ex] \midrule
        Net~\cite{ames} & \textbf{1.5} & \ding{51} \\ \bottomrule \end{tabular}}\end{table*}"""
    )
    assert blocks(document) == [
        ("caption", "Table 1: Scores."),
        ("table", "Model\tR&D\t\n\ttop 1\ttop 5\nNet [ames]\t1.5\t✓"),
    ]
    assert [marker for marker, _ in cited(document)] == ["[ames]"]


@pytest.mark.parametrize("where", ["inline", "bbl"])
def test_citations_are_readable_and_linked(where):
    body = r"Net\cite{ames, dam} and \citet{dam} \citep[see][p.~3]{ames} \cite{absent}."
    document = read(body + BIBITEMS) if where == "inline" else read(body, main_bbl=BIBITEMS)
    assert [(marker, [work.key for work in works]) for marker, works in cited(document)] == [
        ("(Ames et al., 2016; van Dam and Li, 2015)", ["ames", "dam"]),
        ("van Dam and Li (2015)", ["dam"]),
        ("(see Ames et al., 2016, p. 3)", ["ames"]),
        ("[absent]", ["absent"]),
    ]
    assert [(work.title, work.arxiv_id) for work in document.references[:2]] == [
        ("Deep vs. wide nets", None),
        ("Dropout again", "1502.03167"),
    ]
    assert "Proceedings" not in document.text


@pytest.mark.parametrize("files", [{"refs_bib": BIB}, {"main_bbl": BIBLATEX}])
def test_a_bib_or_biblatex_gives_the_cited_entries(files):
    document = read(r"\cite{ames}\bibliography{refs}", **files)
    assert [(work.title, work.year) for work in document.references] == [("Deep vs. Wide Nets", 2016)]
    assert document.text == "(Ames, 2016)"


@pytest.mark.parametrize(
    "authors",
    [
        r"\author{Ada van Dam\thanks{Equal.}\\ Example University\\ \texttt{a@b.c} \And Bo Li\\ New York}",
        r"\author{Ada van Dam$^{1,2}$ \quad Bo Li$^*$\\ Deep Blue Research}",
        r"\author[1]{Ada van Dam}\author[2]{Bo Li}\affil[1]{Some Place}",
        r"\author{\IEEEauthorblockN{Ada van Dam and Bo Li}\IEEEauthorblockA{Sao Paulo}}",
        r"\icmlauthor{Ada van Dam}{x}\icmlauthor{Bo Li}{y}",
    ],
)
def test_front_matter(authors):
    work = read(
        "Text.", r"\def\ours{Net}\title[short]{\ours: Wide\\ Nets\thanks{Draft.}}\date{\today}" + authors
    ).work
    assert (work.title, work.authors, work.year) == ("Net: Wide Nets", ["Ada van Dam", "Bo Li"], None)


def test_inputs_nest_share_macros_and_do_not_loop():
    document = read(
        r"\usepackage{own}\input{a} \input b.tex \name \subfile{c}",
        own_sty=r"\newcommand{\name}{Net}\renewcommand{\section}{\@startsection}",
        a_tex=r"\def\x{A}\x \input{a}\input{main}",
        b_tex=r"\x B\endinput no",
        c_tex=latex("C", "not text"),
    )
    assert document.text == "A A B Net C"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (r"\def\a{" + "x" * 5000 + r"\a\a}\a", "expands to more than"),
        (r"\def\a#1{\a{" + "#1" * 2000 + r"}}\a{x}", "expands to more than"),
        (r"\footnote{" * 100 + "}" * 100, "nested more than"),
        (r"\includepdf[pages=-]{paper.pdf}", "only wraps a PDF"),
    ],
    ids=["branching", "growing", "nested", "wrapper"],
)
def test_what_cannot_be_read_is_refused(source, cause):
    with pytest.raises(AblataError, match=cause):
        read(source)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in files.items():
            file.writestr(name, text)
    return buffer.getvalue()


PROJECT = {
    "./src/a-template.tex": latex("Template."),
    "./src/paper.tex": latex(r"\input{parts/one}"),
    "./src/parts/one.tex": "The paper itself.",
    "./src/._paper.tex": latex("Resource fork." * 9),
}


@pytest.mark.parametrize(
    "content",
    [
        tar_gz(PROJECT),
        gzip.decompress(tar_gz(PROJECT)),
        zipped(PROJECT),
        gzip.compress(latex("The paper itself.").encode()),
    ],
    ids=["tar.gz", "tar", "zip", "gz"],
)
def test_an_archive_gives_its_paper(content):
    assert read_latex(archive.unpack(content)).text == "The paper itself."


def test_an_archive_reaches_nothing_outside_itself(tmp_path):
    (tmp_path / "secret.tex").write_text("Secret.")
    main = latex(rf"Text. \input{{link}}\input{{../up}}\input{{{tmp_path}/secret}}\input{{secret}}")
    content = tar_gz(
        {"main.tex": main, "../up.tex": "Up.", f"{tmp_path}/new.tex": "x"}, {"link.tex": "secret.tex"}
    )
    assert read_latex(archive.unpack(content)).text == "Text."
    assert [path.name for path in tmp_path.iterdir()] == ["secret.tex"]


@pytest.mark.parametrize(
    ("pack", "files", "cause"),
    [
        (tar_gz, {"a.png": "0" * 2**21}, "expands to more than 1 MB"),
        (zipped, {"a.tex": "0" * 2**21}, "expands to more than 1 MB"),
        (zipped, {f"{number}.tex": "" for number in range(11)}, "10 files"),
        (tar_gz, {"paper.pdf": "%PDF"}, "no LaTeX document"),
        (lambda files: tar_gz(files)[:-20], PROJECT, "damaged"),
    ],
)
def test_a_bad_archive_is_refused(pack, files, cause, monkeypatch):
    monkeypatch.setattr(archive, "MAX_EXPANDED_MB", 1)
    monkeypatch.setattr(archive, "MAX_MEMBERS", 10)
    with pytest.raises(AblataError, match=cause):
        archive.unpack(pack(files))


VOCABULARY = r"""{ } { } [ ] $ $$ & \\ ^ _ # #1 ## % ~ * ( ) = , word 2 \a \a \def \let \newcommand
\newenvironment \iffalse \else \fi \ifdefined \ifnum \ifx \input \section \chapter \cite \cite{k} \citet \ref
\label \item \footnote \caption \title \author \thanks \multicolumn \cmidrule \frac \' \verb| \url{ \[ \]
\gls \acro \appendix \abstract \bibitem \newblock \vskip \begin \begin{tabular} \end{tabular} \begin{figure}
\end{figure} \begin{abstract} \end{abstract} \begin{equation} \end{equation} \begin{thebibliography}
\end{thebibliography}"""
PIECES = [*VOCABULARY.split(), " ", "\n", "\n\n"]
soup = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=40).map("".join)
WRAPPERS = [
    r"\emph{@}",
    "{@}",
    r"\same{@}",
    r"\iftrue @\else no\fi ",
    "@% no\n",
    r"\begin{center}@\end{center}",
]
nested = st.recursive(
    st.just(" word "),
    lambda inner: st.builds(
        str.replace, st.sampled_from(WRAPPERS), st.just("@"), st.lists(inner).map("".join)
    ),
    max_leaves=12,
)


@settings(max_examples=300)
@given(soup)
def test_any_source_gives_a_well_formed_document_or_a_refusal(source):
    with suppress(AblataError):
        assert_well_formed(read(source))


@given(nested)
def test_formatting_neither_adds_nor_loses_a_word(source):
    assert read(source, r"\newcommand{\same}[1]{#1}").text.split() == ["word"] * source.count("word")


@given(st.sampled_from([tar_gz, zipped]), st.integers(0, 10_000), st.binary(min_size=1, max_size=4))
def test_a_damaged_archive_is_read_or_refused(pack, position, damage):
    content = pack(PROJECT)
    position %= len(content)
    with suppress(AblataError):
        assert next(
            iter(archive.unpack(content[:position] + damage + content[position + len(damage) :]))
        ).endswith(".tex")


def test_slides_are_refused():
    with pytest.raises(AblataError, match="slide deck"):
        read_latex({"talk.tex": latex("We propose Net.").replace("{article}", "[t]{beamer}").encode()})
    assert read_latex({"a.tex": b"% \\documentclass{beamer}\n" + latex("Text.").encode()}).text == "Text."


def test_the_supplements_title_is_not_the_papers():
    source = latex(r"\icmltitle{Wide Nets} Text. \title{Supplementary Material for Wide Nets}")
    assert read_latex({"a.tex": source.encode()}).work.title == "Wide Nets"
