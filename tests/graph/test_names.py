import pytest

from ablata.graph.names import abbreviates, name_key, spelt_out_in, without_size
from ablata.graph.statements import lead_in
from ablata.graph.terms import terms


@pytest.mark.parametrize(
    "spellings",
    [
        ("GAN", "GANs", "the GAN model", "gan"),
        ("Batch Normalization", "batch normalisation", "BatchNorm"),
        ("GPT-2", "GPT2", "GPT‑2"),
        ("Adam", "ADAM", "the Adam optimizer"),
        ("gated recurrent unit", "Gated Recurrent Units"),
        ("SQuAD v2.0", "SQuAD 2.0", "SQuAD2"),
        ("BooksCorpus", "Book Corpus"),
        ("Naïve Bayes", "naive Bayes"),
        ("ﬁne-tuning", "finetuning"),
        ("DARTS", "Darts"),
    ],
)
def test_spellings_of_one_name(spellings):
    assert len(set(map(name_key, spellings))) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("BERT", "RoBERTa"),
        ("ResNet", "ResNeXt"),
        ("UNet", "UNet+", "UNet++"),
        ("GPT", "GPT-2", "GPT-3"),
        ("DART", "DARTS"),
        ("CIFAR-10", "CIFAR-100"),
        ("VAE", "β-VAE"),
        ("卷积", "循环"),
    ],
)
def test_different_names(names):
    assert len(set(map(name_key, names))) == len(names)


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("BERT-large", "BERT"),
        ("BERTBASE", "BERT"),
        ("Transformer (big)", "Transformer"),
        ("LLaMA 13B", "LLaMA"),
        ("Transformer-XL", "Transformer-XL"),
        ("TinyBERT", "TinyBERT"),
        ("Freebase", "Freebase"),
        ("GPT-2", "GPT-2"),
    ],
)
def test_sizes_are_not_part_of_a_name(name, family):
    assert without_size(name) == family


def test_acronyms():
    assert abbreviates("PTB", "Penn Treebank")
    assert not abbreviates("BERT", "BERT with a CRF")
    assert not abbreviates("GAN", "variational autoencoder")
    assert spelt_out_in("ConvS2S", "Convolutional Sequence to Sequence Learning")
    assert spelt_out_in("ELMo", "On Embeddings from Language Models") == "embeddings from language models"
    assert not spelt_out_in("MT-DNN", "MT-DNN++")


def test_terms_ignore_endings_citations_and_filler():
    assert terms("However, pre-trained optimisers (Doe et al., 2019) converge") == terms(
        "pretraining optimization converges [3]"
    )


def test_lead_in_is_one_sentence_of_the_same_paragraph():
    text = "First.\nOld news. Doe et al. Use big tables. They are slow.\nThey are large."
    assert lead_in(text, "They are slow.") == "Doe et al. Use big tables."
    assert lead_in(text, "They are large.") is None
    assert lead_in(text, "They are absent.") is None
