// Package fast is the tuned engine. It finds the hints for a DRAT proof by unit
// propagation over watched literals, and hands them out for the kernel to check.
//
// [Forward] takes a proof a step at a time, and holds only the live clauses.
// [Backward] reads the whole proof, and then justifies only the lemmas that the
// conflict needs, on several threads. [Forward.Snapshot] and [Forward.Observe]
// show the engine to tests and to students, and cost a check nothing.
//
// Trust: none. A wrong hint costs the verdict, as the kernel refuses it.
package fast
