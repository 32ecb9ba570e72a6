"""What a prompt seems to be about, in Portuguese, English, Estonian or Spanish."""

import re
from enum import Enum

from velha_gui.language import without_accents


class Topic(Enum):
    SIZE = (
        r"(?<![/\w'-])n(?![/\w'-])|tamanh|tamano|dimens|size|ordem d|lado d|suurus|moot|"
        r"quant[oa]s (pin|hastes|linhas|casas)|how many (pegs|rows)|mitu (pulka|varrast)|nxn|"
        r"\(3 ?(a|-|to|\.\.) ?\d"
    )
    DEPTH = (
        r"profun|\bprof\b|depth|look.?ahead|n.vel d[aeo]|n.veis|dificul|difficul|sugavus|raskus|"
        r"a frente|adiante|antecip|plies|ahead|previs|\blevel\b|\bn.vel\b|calcula\b|enxerg|"
        r"(quant[oa]s|how many|mitu) (jogadas|lances|moves|turns|kaiku|sammu)|\bette\b"
    )
    SIDE = (
        r"\bcor(es)?\b|colou?r|branc|pret[ao]|blanc|negr|white|black|varv|valge|\bmust|"
        r"simbolo|symbol|\bx (ou|or) o\b|\bside\b"
    )
    STARTER = (
        r"(quem|quer|deseja|voc.|who|you|kes|kas)\b.*"
        r"(come[c_]|primeir|inici|first|start|begin|alusta|esimese)|(go|move|play)s? first|"
        r"(come[c_]a|inicia|primeiro|start|first)\w* ?\?|primeiro (a jogar|jogador)|first player"
    )
    NAME = (
        r"\bnome\b|\bname\b|nimi|nombre|se chama|apelido|nick|(player|jogador) \d\W*$|"
        r"e-?mail|login|quem (e voce|esta|veio)|who are you"
    )
    COUNT = r"quant[oa]s (partidas|jogos|rodadas)|how many (games|rounds)|matricula"
    PAUSE = (
        r"(press|aperte|tecle|vajuta|hit\b|pulse).*(enter|tecla|key|return|klahv)|"
        r"\benter\W+(para|p/|to|et|pula|skips)\b|[\[(<]enter[\])>]|continu\w+\W*$|jatka"
    )
    CONFIRM = r"confirm|certeza|are you sure|kinnit"
    YES_OR_NO = r"\b(s|sim|y|yes|j|jah) ?(/|ou|or|voi) ?(n|nao|no|e|ei)\b"
    MOVE = (
        r"jogada|\bmove\b|jogue\b|lance|(sua|tua) vez|your turn|posi[ct_]|coord|linha|coluna|"
        r"\brow|\bcol(umn)?\b|\b[xy]\b|\bpino\b|\bpeg\b|haste|\bcasa\b|kaik|\brida|veer[gu]|"
        r"place|onde|where|\bdrop|varras|pulk|pulga|jugada|fila|n.meros|numbers|"
        r"abscissa|fileira|\b[01]-1[56]\b|\(\d, ?\d\)"
    )
    PAIR = r"\bx\W{1,2}y\b|\b(linha|row)\W{1,2}col"
    PLAY = (
        r"jog(ar|o\b)|play|new game|nov[oa]|inici|come[c_]|start|mangi|alusta|partida|"
        r"comput|m.quina|\b(ia|ai|cpu|pc|bot)\b|arvuti"
    )
    COMPUTER = r"comput|m.quina|\b(ia|ai|cpu|pc|bot)\b|arvuti|programa|engine"
    NOT_PLAY = r"sair|quit|exit|valju|regras|rules|instru|ajuda|help|tutorial|credit|sobre|about"
    REFUSAL = (
        r"inv\S{1,3}lid|erro|novamente|de novo|again|fora d|out of|cheio|cheia|\bfull|vigane|"
        r"\bvale\b.*(kaik|sisend)|uuesti|wrong|incorr|illegal|ilegal|"
        r"n.o (entend|pode)|desconhec|unknown|can.?n?o?t\b|not allowed|ocupad"
    )
    ENDING = (
        r"venc|ganh|vit\S{1,2}ria|perd[ei]|derrot|empat|\bwins?\b|\bwon\b|winner|\blost\b|"
        r"\blose|\bdraw\b|game over|fim d|voit|kaota|viik"
    )
    OWN_MOVE = (
        r"\bjog(o|uei|ou|a)\b|escolh[ie]|comput|m.quina|\b(ia|ai|cpu|pc|bot|eu|i)\b|arvuti|"
        r"play(s|ed)|chose|respo|minha"
    )
    ROW_FIRST = r"\b(linha|row|rida|fila)\b.*\b(col|veer)|^(?!.*\b(col|veer)).*\b(linha|row|rida)\b"
    FROM_ZERO = r"\b0 ?(a|-|\.\.+|to|ate|e|and|kuni|<=) ?(n ?- ?1|[1-9x])|\b0, ?0\b|(de|from) 0\b"

    def search(self, text: str) -> re.Match[str] | None:
        return re.search(self.value, plain(text))

    def is_in(self, text: str) -> bool:
        return self.search(text) is not None


def plain(text: str) -> str:
    """Simplify text for matching: `(B)rancas` becomes `brancas`, and an undecodable letter `_`."""
    text = re.sub(r"[(\[](\w)[)\]](?=\w)", r"\1", text.replace("\ufffd", "_"))
    return " ".join(without_accents(text).lower().split())
