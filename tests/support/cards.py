"""Short ways to write the cards that a graph is assembled from."""

from hashlib import sha256

from ablata.schemas.card import Card, Item, Limitation, Parent, Weakness
from ablata.schemas.document import Document, PageRun, Quote, Reference, Work
from ablata.schemas.paper import Paper
from ablata.store.papers import save_paper


def item(name, *aliases, ref=None, descriptive=False):
    quote = Quote(text=f"We speak of {name}.", page=2)
    return Item(name=name, aliases=aliases, quote=quote, reference=ref, descriptive=descriptive)


def parent(name, *aliases, relation="EXTENDS", bottleneck=None, **options):
    bottleneck = bottleneck and Quote(text=bottleneck, page=1)
    return Parent(**dict(item(name, *aliases, **options)), relation=relation, bottleneck=bottleneck)


def limitation(text, kind="limitation"):
    return Limitation(kind=kind, quote=Quote(text=text, page=8))


def weakness(of, text, fix=None, page=1):
    return Weakness(
        of=of and item(of), quote=Quote(text=text, page=page), addressed_by=fix and Quote(text=fix, page=3)
    )


def reference(title="", year=None, *authors, **fields):
    return Reference(title=title, year=year, authors=authors, **fields)


def paper(title, year, method=None, *, authors=(), file=None, arxiv_id=None, doi=None, **fields):
    work = Work(title=title, year=year, authors=authors, arxiv_id=arxiv_id, doi=doi)
    card = Card(work=work, method=item(method) if isinstance(method, str) else method, **fields)
    file = file or f"{'-'.join(title.lower().split()[:2]).strip(':')}.pdf"
    return Paper(digest=sha256(f"{file}{title}{year}".encode()).hexdigest(), file=file, card=card)


def store(record, *papers, pages=("",)):
    runs = [PageRun(start=len("".join(pages[:at])), page=at + 1) for at in range(len(pages))]
    for each in papers:
        save_paper(record, each, Document(work=each.card.work, text="".join(pages), pages=runs), "test")


def family():
    """Five papers on optimisers, of which four are one lineage."""
    adam = reference("Adam: A Method for Stochastic Optimization", 2015, "D. Kingma")
    return [
        paper("AdaGrad: Adaptive Steps", 2011, "AdaGrad", parents=[parent("SGD")]),
        paper(
            adam.title,
            2014,
            item("Adam", "adaptive moment estimation"),
            authors=adam.authors,
            parents=[parent("AdaGrad", bottleneck="AdaGrad's step size vanishes over time.")],
            datasets=[item("MNIST")],
            limitations=[limitation("The convergence proof holds for convex losses only.")],
        ),
        paper(
            "RAdam: Rectified Steps",
            2019,
            "RAdam",
            abstract="We study warm-up in translation.",
            parents=[parent("Kingma 2015", ref=0, descriptive=True, relation="IMPROVES")],
            baselines=[item("AMSGrad"), item("Adam (big)")],
            weaknesses=[weakness("Adam", "Adam generalises poorly on image classification.", page=7)],
            limitations=[limitation("The variance estimate assumes Gaussian gradients.")],
            references=[adam],
        ),
        paper(
            "AMSGrad: Long Memory",
            2018,
            "AMSGrad",
            parents=[parent("ADAM")],
            weaknesses=[weakness("Adam", "On image classification, Adam generalizes poorly.", page=7)],
        ),
        paper("Dropout: Noise Helps", 2014, "Dropout", baselines=[item("weight decay")]),
    ]
