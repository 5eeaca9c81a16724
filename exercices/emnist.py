"""Lire les lettres manuscrites d'un fichier EMNIST, pour l'explorateur.

Trois formes sont acceptées : l'archive gzip.zip du NIST, l'un de ses fichiers d'images (IDX), ou un CSV dont chaque ligne
est une étiquette, puis 784 pixels. Partout, les images sont rangées colonne par colonne.
"""

import gzip
import io
import re
import string
import struct
import zipfile
import zlib
from collections import Counter
from contextlib import ExitStack
from itertools import islice

COTE = 28
PAR_LETTRE = 50
MAX_IMAGES = 150_000  # le jeu « letters » en a 145 600
ENCRE = 80  # sur 255 : le seuil des chiffres
ENTETE_DES_IMAGES, ENTETE_DES_ETIQUETTES = b"\0\0\x08\x03", b"\0\0\x08\x01"

# Le jeu « letters » numérote A à Z de 1 à 26. Les autres commencent par les 10 chiffres, puis les majuscules.
LETTERS = dict(enumerate(string.ascii_uppercase, 1))
AUTRES_JEUX = dict(enumerate(string.ascii_uppercase, 10))


def lire_lettres(chemin):
    """Des couples (196 pixels, lettre). Un fichier qui ne convient pas lève une ValueError, qui dit pourquoi."""
    try:
        with ExitStack() as ouverts:
            par_etiquette = les_premieres(images_de(chemin, ouverts))
    except (EOFError, zlib.error, zipfile.BadZipFile, gzip.BadGzipFile, struct.error):
        raise ValueError(
            "ce fichier est abîmé, ou son téléchargement n'est pas allé au bout"
        ) from None
    numeros = par_etiquette.keys()
    if "letters" not in chemin.name.lower() and numeros and max(numeros) < 10:
        raise ValueError(
            "ce fichier ne contient que des chiffres. Il faut le jeu « letters » d'EMNIST"
        )
    noms = LETTERS if numeros <= LETTERS.keys() else AUTRES_JEUX
    lettres = [
        (reduire(image), noms[n])
        for n in sorted(numeros & noms.keys())
        for image in par_etiquette[n]
    ]
    if len(Counter(lettre for _, lettre in lettres)) < 2 or len(lettres) < 20:
        raise ValueError("il faut au moins 20 images de lettres, et deux lettres différentes")
    return lettres


def les_premieres(images):
    """Quelques images pour chaque étiquette. Un fichier de test est trié : il faut le lire jusqu'au bout."""
    par_etiquette = {}
    for etiquette, lire in islice(images, MAX_IMAGES):
        gardees = par_etiquette.setdefault(etiquette, [])
        if len(gardees) < PAR_LETTRE:
            gardees.append(lire())
    return par_etiquette


def images_de(chemin, ouverts):
    """Pour chaque image : son étiquette, et une fonction qui donne ses pixels."""
    if zipfile.is_zipfile(chemin):
        archive = ouverts.enter_context(zipfile.ZipFile(chemin))
        noms = [
            nom
            for nom in archive.namelist()
            if re.search(r"(?<!\._)emnist-letters-\w+(-images|\.csv)", nom)
        ]
        if not noms:
            raise ValueError(
                "cette archive ne contient aucun fichier emnist-letters en IDX ou en CSV"
            )
        nom, voisins, ouvrir = max(noms), archive.namelist(), archive.open
    else:
        nom, voisins = str(chemin), list(map(str, chemin.parent.iterdir()))

        def ouvrir(nom):
            return open(nom, "rb")

    def flux(nom):
        brut = ouverts.enter_context(ouvrir(nom))
        return gzip.GzipFile(fileobj=brut) if brut.peek(2)[:2] == b"\x1f\x8b" else brut

    images = flux(nom)
    debut = images.peek(4)[:4]
    if debut == ENTETE_DES_ETIQUETTES:
        raise ValueError(
            "ce fichier est celui des étiquettes. Donnez celui des images, qui est à côté"
        )
    if debut != ENTETE_DES_IMAGES:
        return lignes_du_csv(images)
    racine = re.sub(r"images(?!.*images).*", "labels", nom)
    etiquettes = [voisin for voisin in voisins if voisin.startswith(racine) and voisin != nom]
    if not etiquettes:
        raise ValueError("il faut à côté le fichier des étiquettes, de même nom avec labels-idx1")
    return images_idx(images, flux(min(etiquettes)))


def images_idx(images, etiquettes):
    nombre, *cotes = struct.unpack(">3I", images.read(16)[4:])
    if cotes != [COTE, COTE] or etiquettes.read(8) != ENTETE_DES_ETIQUETTES + nombre.to_bytes(
        4, "big"
    ):
        raise ValueError(f"il faut des images de {COTE} × {COTE} pixels, et autant d'étiquettes")
    for _ in range(nombre):
        etiquette, image = etiquettes.read(1), images.read(COTE * COTE)
        if not etiquette or len(image) < COTE * COTE:
            raise EOFError
        yield etiquette[0], lambda image=image: image


def lignes_du_csv(octets):
    """Une ligne de titres, ou une ligne vide, est sautée."""
    texte = io.TextIOWrapper(octets, encoding="utf-8-sig", errors="replace")
    for numero, ligne in enumerate(iter(lambda: texte.readline(20_000), ""), 1):
        debut = re.match(r'"?(\d{1,3})"?([,;\t])', ligne)
        if debut and ligne.count(debut[2]) == COTE * COTE:
            yield int(debut[1]), lambda ligne=ligne, numero=numero: pixels_de(ligne, numero)
        elif numero > 3 and ligne.strip(",;\t\r\n "):
            raise ligne_illisible(numero)


def pixels_de(ligne, numero):
    pixels = re.split(r"[,;\t]", ligne.replace('"', "").strip())[1:]
    if not all(pixel.strip().isdecimal() for pixel in pixels):
        raise ligne_illisible(numero)
    return list(map(int, pixels))


def ligne_illisible(numero):
    return ValueError(
        f"ce n'est pas un fichier EMNIST : à la ligne {numero}, il faut une étiquette, puis 784 entiers"
    )


def reduire(image):
    """Chaque carré de 2 × 2 pixels en devient un seul, et l'image est remise ligne par ligne."""

    def encre(ligne, colonne):
        return sum(image[COTE * (colonne + j) + ligne + i] for i in (0, 1) for j in (0, 1))

    return [int(encre(i, j) >= 4 * ENCRE) for i in range(0, COTE, 2) for j in range(0, COTE, 2)]
