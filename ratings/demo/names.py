"""Invented people."""

from random import Random

WOMEN = (
    "Ada Aoife Beatrix Bryony Carys Delphine Elin Esme Farah Freya Greta Hester Imogen Inès Juno Keira Leila "
    "Mabel Maren Nia Odile Priya Rosalind Saoirse Signe Tamsin Thea Una Verity Willa Yasmin Zofia"
).split()
MEN = (
    "Alaric Anselm Barnaby Bram Callum Caspar Dafydd Declan Eamon Ellis Fergus Finlay Gethin Hamish Idris "
    "Jasper Joaquín Kenji Kofi Lachlan Magnus Milo Niall Osian Pavel Rafferty Søren Tariq Wilf"
).split()
_STARTS = ("Alder Ash Black Bram Crow Fair Hart Hazel Kirk Lang Stan Thorn Whit").split()
_ENDS = "bourne combe cott croft holme hurst ley more shaw wick worth".split()
_OTHERS = (
    "Abara Adeyemi Bakker Bianchi Brennan Castell Chaudry Costa Dalca Delaney Duarte Eklund Farrow Ferreira "
    "Galloway Haddad Halloran Ibarra Iqbal Jansen Kaplan Kowal Laurent Lindqvist Maddox Mensah Moreau Nair "
    "Novak Okafor Osei Pascoe Petrov Pryce Quinlan Rahman Reyes Sandhu Sato Tanaka Tregear Vance Varga "
    "Walsh Weiss Yilmaz Yoon Zeller Zhou"
).split()


def _reads_well(start: str, end: str) -> bool:
    """Not Ashshaw, Hartthwaite or Whitholme."""
    return (
        start[-1] != end[0] and not (start.endswith("sh") and end[0] in "st") and start[-1] + end[0] != "th"
    )


class Names:
    """Hands out names, never the same surname twice."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._surnames = [start + end for start in _STARTS for end in _ENDS if _reads_well(start, end)]
        self._surnames += _OTHERS
        random.shuffle(self._surnames)

    def person(self, first_names: list[str] | None = None) -> str:
        return f"{self._random.choice(first_names or WOMEN + MEN)} {self._surnames.pop()}"
