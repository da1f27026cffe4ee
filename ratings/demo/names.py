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
_STARTS = (
    "Alder Ash Black Bram Cold Crow Elm Fair Fern Gold Hart Hazel Kirk Lang Nether Rook Stan Thorn Whit"
).split()
_ENDS = "beck bourne combe cott croft garth holme hurst ley more rigg shaw stead thwaite wick worth".split()


class Names:
    """Hands out names, never the same one twice."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._used: set[str] = set()

    def person(self, first_names: list[str] | None = None) -> str:
        pick = self._random.choice
        while (name := f"{pick(first_names or WOMEN + MEN)} {pick(_STARTS)}{pick(_ENDS)}") in self._used:
            pass
        self._used.add(name)
        return name
