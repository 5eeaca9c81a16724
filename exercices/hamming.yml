# yaml-language-server: $schema=exercice.schema.json
titre: La distance de Hamming
competences: [Calculer une distance]
fonction: hamming(a, b)
autres_noms: [distance_hamming]
enonce: |
  a et b sont deux chaînes, ou deux listes, de même longueur. Écris la fonction hamming(a, b),
  qui renvoie le nombre de positions où elles diffèrent.
rappel: Ses deux arguments sont deux chaînes, ou deux listes, de même longueur.
exemples: |
  >>> hamming("ramer", "cases")
  3
  >>> hamming([0, 1, 1, 0], [1, 1, 1, 0])
  1
cas_limites: |
  hamming("a", "a")
  hamming("ab", "ba")
  hamming("Aa", "aa")
  hamming([5, 0.5, 1000], [9, 0.5, 1000])
entrees:
  lettres: parmi("01", "ACGT", "0123456789")
  mot: texte(1, 16, lettres)
  voisin: proches_de(mot, lettres)
  en_liste: booleen
  a: "[ord(c) % 16 for c in mot] if en_liste else mot"
  b: "[ord(c) % 16 for c in voisin] if en_liste else voisin"
proprietes:
  - nom: Le résultat est entre 0 et la longueur
    verifie: 0 <= resultat <= len(a)
  - nom: Échanger les deux arguments ne change rien
    appel: hamming(b, a)
    verifie: resultat == autre
