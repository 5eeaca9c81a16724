bareme: 20
arrondi: 0.1
graine: 2026 # la changer tire à neuf les cas de tous les exercices

limites:
  appel: 1 # secondes, comptées en tours, pour une boucle qui tourne sans avancer
  exercice: 15 # secondes, comptées de même, pour tous les cas d'un exercice
  attente: 2 # secondes passées bloqué, sans calculer
  memoire: 1024 # Mo

# Si l'une manque sur la machine, la fonction qui en a besoin est « non évaluée », et non fausse.
bibliotheques: [numpy, scipy, pandas, sklearn, matplotlib, pylab, lycee]

# Les devoirs d'un kit, quand la commande n'en nomme pas.
kit: [ex5, ex6, ex7, ex9, ex14, ex15, knn]

devoirs:
  ex5:
    titre: Exercice 5
    exercices: [distance2, vote]
  ex6:
    titre: Exercice 6
    exercices: [plus_proche]
  ex7:
    titre: Exercice 7
    exercices: [k_plus_proches, classer]
  ex9:
    titre: Exercice 9
    exercices: [vote_departage]
  ex14:
    titre: Exercice 14
    exercices: [taux_reussite]
  ex15:
    titre: Exercice 15, une fonction à réparer
    exercices:
      classer:
        depart: |
          def classer(exemples, x, k):
              # Cette fonction contient une erreur : trouve-la, et répare-la.
              couples = []
              for descripteurs, classe in exemples:
                  couples.append((classe, distance2(descripteurs, x)))
              couples.sort()
              return vote([couple[0] for couple in couples[:k]])
  knn:
    titre: Les k plus proches voisins
    exercices: [distance, vote, k_plus_proches, taux_reussite, normalisation]
  ocr:
    titre: Reconnaître des chiffres manuscrits
    exercices:
      distance2: { nom: distance }
      k_plus_proches:
      vote:
      classer:
      taux_reussite:
  distances:
    titre: D'autres distances
    exercices: [manhattan, hamming, minkowski, pearson]
  evaluation:
    titre: Évaluer un classifieur
    exercices: [separer, meilleur_k, validation_croisee, matrice_confusion]
  assertions:
    titre: Écrire des tests
    exercices: [vote, test_vote]
  variantes:
    titre: Vote pondéré et régression
    exercices: [vote_pondere, regression]
  images:
    titre: Des images aux pixels
    exercices: [en_pixels, hamming]
  arbres:
    titre: Les arbres k-d
    exercices: [construire_arbre, plus_proche_arbre]
  prerequis:
    titre: Avant de commencer
    exercices: [indice_du_champion, dictionnaire_occurrences, selection_en_place]
  donnees:
    titre: Lire, refuser, afficher
    exercices: [exemples_du_fichier, classer_prudemment, imprimer_matrice]
  fleur:
    titre: Un programme qui reconnaît une fleur
    exercices: [fleur]
  classifieur:
    titre: Un classifieur, en objet
    exercices: [classifieur]
  elagage:
    titre: Élaguer un arbre k-d
    exercices: [recherche_elaguee]
  metriques:
    titre: Choisir et apprendre une distance
    exercices: [spearman, distance_ponderee, apprendre_poids, cout_de_marge, score_de_voisinage]
  cartes:
    titre: Résumer les données
    exercices: [prototypes, pas_de_kohonen]
