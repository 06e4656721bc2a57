"""Ordinary words of scientific English. No method, dataset or paper is listed anywhere."""

import re


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Cue:
    """Lower-case patterns, any of which may match at the start of a word in any letter case."""

    def __init__(self, *alternatives: str) -> None:
        self.pattern = "|".join(alternatives)
        # Lowering the text is three times as fast as re.IGNORECASE, and cues are much of a card's cost.
        self._compiled = re.compile(rf"(?<![a-z])(?=[a-z])(?:{self.pattern})")

    def search(self, text: str) -> re.Match[str] | None:
        return self._compiled.search(text.lower())

    def count(self, text: str) -> int:
        return len(self._compiled.findall(text.lower()))


FUNCTION_WORDS = words(
    """a about above across after again against all along also although among an and another any are as at
    be because been before being below besides between both but by can could despite did do does due during
    each either et al even every few finally first following for from further furthermore given had has have
    hence here how however if in indeed instead into is it its just let like many may might more moreover
    most much must namely neither no nor not note now of often on once only or other others otherwise our
    ours over overall per rather recently same second several should similarly since so some specifically
    still such than that the their them then there therefore these they third this those though three
    through thus to two under unlike until upon us use used uses using various versus very via vs we were
    what when where whereas whether which while who whose why will with within without would yet was four
    five"""
)
MODIFIERS = words(
    """original standard vanilla plain proposed novel new existing previous prior recent popular simple
    basic baseline pretrained pre-trained official traditional conventional current state-of-the-art
    well-known so-called famous typical widely-used best different entire whole aforementioned
    corresponding"""
)
GENERIC_HEADS = words(
    """model method approach algorithm architecture framework system baseline technique scheme dataset data
    set benchmark corpus corpora task problem optimizer optimiser variant paper work result performance
    score experiment implementation test dev development training validation ensemble single"""
)
NEVER_NAMES = words(
    # Parts of a paper or a table, measures, equipment, months and languages.
    """table tables tab figure figures fig section sections sec appendix equation eq eqn alg theorem lemma
    corollary definition proposition assumption chapter remark proof avg average mean median total overall
    params parameters size time speed speedup train val valid sota dataset human improvement relative
    accuracy acc error err bleu rouge f1 em auc mae mse rmse mape map iou miou psnr ssim ndcg mrr ppl
    perplexity precision recall flops fps wer top-1 top-5 gpu gpus cpu cpus tpu tpus nvidia intel tesla
    titan gtx rtx geforce xeon cloud volta v100 p100 a100 k40 k80 pytorch tensorflow theano caffe january
    february march april june july august september october november december english german french chinese
    spanish russian romanian czech italian japanese arabic portuguese turkish en de fr ro ru zh"""
)
# A phrase of these alone names a section or a kind of thing, never one thing.
VAGUE_WORDS = GENERIC_HEADS | words(
    """overview overall formulation definition statement notation setup setting detail analysis complexity
    discussion objective loss function optimization learning inference input output layer network neural
    deep motivation background preliminary preliminaries property properties proof convergence theory
    theoretical example summary methodology structure module component mechanism strategy procedure design
    representation way type general main case comparison relation application extension parameter
    hyperparameter hyper-parameter encoder decoder description idea step pre-training pretraining
    fine-tuning finetuning state-of-the-art class family version solution prediction downstream backbone
    evaluation metric study ablation experimental number size feature information approaches regularization
    strategies challenge term hardware effect convolutional recurrent key principled unified generic branch
    improving machine large language reinforcement net modification token batch top latency next config
    configuration warmup end-to-end joint trainable"""
)


def is_vague(phrase: str) -> bool:
    known = VAGUE_WORDS | FUNCTION_WORDS | MODIFIERS
    return all(word in known or word.removesuffix("s") in known for word in phrase.lower().split())
