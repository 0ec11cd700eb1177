% A knows about mothers, and B about who came first. They share only "parent".
vampire(left_formula).
fof(mothers, axiom, ![X]: is_mother(mother(X), X)).
fof(parents, axiom, ![X,Y]: (is_mother(X,Y) => parent(X,Y))).
vampire(end_formula).

vampire(right_formula).
fof(firsts, axiom, ![X]: (first(X) => ~?[Y]: parent(Y,X))).
fof(goal, conjecture, ~first(adam)).
vampire(end_formula).
