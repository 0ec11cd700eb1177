fof(interpolant, plain, ![X1]: ?[X2]: parent(X2,X1)).
