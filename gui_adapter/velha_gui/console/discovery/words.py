"""What a prompt seems to be about. This only orders our guesses: the program's answers decide."""

import re
from enum import Enum
from functools import lru_cache

from velha_gui.language import without_accents


class Topic(Enum):
    """Stems in English, Portuguese, Spanish and Estonian, and a few in other languages."""

    SIZE = (
        r"(?<![/\w'-])n(?![/\w'-])|tamanh|tamano|dimens|size|ordem d|lado d|suurus|moot|taille|"
        r"quant[oa]s (pin|hastes|casas)|how many pegs|mitu (pulka|varrast)|nxn|\d ?x ?\d"
    )
    DIMENSIONS = r"dimens(ions|oes|iones)|mootmed"
    ROWS = r"\b(row (size|count)|rows|linhas|filas|lignes|height|altura|ridade)\b"
    COLUMNS = r"\b(column (size|count)|col(um|u|on)n[ae]?s|cols|width|largura|ancho|veergude)\b"
    LINE = r"(how many|number of|quant[oa]s|cuant[oa]s).*(in a row|to win|para (ganh?ar|vencer))"
    DEPTH = (
        r"profun|profond|\bprof\b|depth|look.?ahead|sugavus|tiefe|a frente|adiante|antecip|plies|"
        r"\bply\b|ahead|previs|calcula\b|enxerg|\bette\b|"
        r"(quant[oa]s|how many|mitu) (jogadas|lances|moves|turns|kaiku|sammu)"
    )
    LEVEL = r"dificul|diffic|raskus|\blevel|\bn.ve(l|is|au)|schwierig|livello|strength|skill"
    TIME = r"thinking time|time (limit|per|to think)|how many \w*seconds|tempo (limite|por)"
    STRONG = r"hard|\bdifi?ficil|impos|unbeat|imbat|invenc|expert|master|raske\b|mini?.?max|alpha"
    WEAK = r"easy|facil|beginner|kerge|lihtne|random|aleat|dumb"
    SIDE = (
        r"\bcor(es)?\b|colou?r|branc|pret[ao]|blanc|negr|white|black|varv|valge|"
        r"simbolo|symbol|\b[xo]\W+(ou|or|o)\W+[xo]\b|\bside\b"
    )
    STARTER = (
        r"(quem|quer|deseja|voc.|who|you|kes|kas|quien)\b.*"
        r"(com[ei][c_e]|primeir|inici|first|start|begin|alusta|esimese|empie)|"
        r"(go|move|play)s? first|"
        r"(come[c_]a|inicia|primeiro|start|first)\w* ?\?|"
        r"primeiro (a jogar|jogador)|first player(?!.s)"
    )
    NAME = (
        r"\bnome?\b|\bname\b|nimi|nombre(?! de\b)|se chama|apelido|nick|(player|jogador) \d\W*$|"
        r"e-?mail|login|quem (e voce|esta|veio)|who are you"
    )
    COUNT = r"quant[oa]s (partidas|jogos|rodadas)|(many|number of) (games|rounds)|matricula"
    PAUSE = (
        r"(press|aperte|tecle|vajuta|hit\b|pulse|presion|appuy|druck|prem[ie])"
        r".*(enter|entree|invio|tecla|key|return|klahv|touche|tast[eo])|\w enter\b.*\.\.\.$|"
        r"\benter\W+(para|p/|to|et|pula|skips)\b|[\[(<]enter[\])>]|continu\w+\W*$|jatka"
    )
    CONFIRM = r"confirm|certeza|are you sure|kinnit"
    MOVE = (
        r"jogada|\bmove\b|jogue\b|lance|(sua|tua) vez|your turn|posi[ctz_]|coord|linha\b|coluna\b|"
        r"\brow\b|\bcol(umna?|onn[ea])?\b|\bx\W{1,2}y\b|^[xy]\W*$|\bpino\b|\bpeg\b|haste|\bcas[ae]\b|"
        r"kaik|kaigu|\brida|veer[gu]|place|onde|where|\bdrop|varras|pulk|pulga|jugada|fila\b|"
        r"abscissa|fileira|\(\d, ?\d\)|\bcell|casilla|square|\bslot|\bspot|movim"
    )
    PLAY = r"jog(ar|o\b)|jugar|\bplay\b|\bnew\b|nov[oa]|inici|come[c_]|start|mangi|alusta|partida"
    COMPUTER = (
        r"comput|m.quina|\b(i\.?a|a\.?i|cpu|pc|com|ki)\b|bot\b|arvuti|programa|engine|ordenad|ordinat|"
        r"machine|mini?.?max|agent|intelig|intellig|single|\bsolo\b|sozinho|\b(1|one|um|un).?(pla|j[ou]ga)"
    )
    PERSON = r"human|player|j[ou]gador|pessoa|person|\buser|\byou\b|\bvoce|mangija|inime|joueur"
    TWO_PEOPLE = (
        r"multi|\b(2|two|dois|dos|duas).?(pla|j[ou]ga|pes|hum)|friend|amigo|pvp|another|outro"
    )
    NOT_PLAY = (
        r"sair|salir|quit|exit|valju|regras|rules|instru|ajuda|help|tutorial|credit|sobre|about|"
        r"\bload|score|placar|ranking"
    )
    REFUSAL = (
        r"inv\S{1,3}lid|erro|novamente|de novo|again\b|fora d|out of|vigane|uuesti|wrong|incorr|"
        r"illegal|ilegal|n.o (entend|pode)|desconhec|unknown|not allowed"
    )
    OWN_MOVE = (
        r"\bjog(o|uei|ou|a)\b|escolh[ie]|comput|m.quina|\b(ia|ai|cpu|pc|bot|eu|i)\b|arvuti|"
        r"play(s|ed)|chose|respo|minha"
    )
    ROW_FIRST = r"\b(linha|row|rida|fila)\b.*\b(col|veer)|^(?!.*\b(col|veer)).*\b(linha|row|rida)\b"

    def search(self, text: str) -> re.Match[str] | None:
        return re.search(self.value, plain(text))

    def is_in(self, text: str) -> bool:
        return self.search(text) is not None

    def count(self, text: str) -> int:
        return len(re.findall(self.value, plain(text)))


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Simplify text for matching: `(B)rancas` becomes `brancas`, and an undecodable letter `_`."""
    text = re.sub(r"[(\[](\w)[)\]](?=\w)", r"\1", text.replace("\ufffd", "_"))
    return " ".join(without_accents(text).lower().split())
