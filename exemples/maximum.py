def maximum(valeurs):
    """Renvoie le plus grand élément d'une liste non vide d'entiers relatifs."""
    record = valeurs[0]
    for valeur in valeurs:
        if valeur > record:
            record = valeur
    return record


assert maximum([3, 8, 5]) == 8
assert maximum([7]) == 7, "Pense à la liste d'un seul élément."
