// Package fast is the tuned engine. It finds the hints for a DRAT, DPR or DSR proof by unit
// propagation over watched literals, and hands them out for the kernel to check.
//
// [Forward] takes a proof a step at a time, and holds only the live clauses.
// [Backward] reads the whole proof, and then justifies only the lemmas that the
// conflict needs, on several threads. [Forward.Snapshot] and [Forward.Observe]
// show the engine to tests and to students, and cost a check nothing.
//
// A fact is a literal that is fixed at the root level: unit propagation makes it
// true with no assumption. A slot is the kernel's name for a live clause, and is
// used again once that clause is deleted.
//
// Both engines are built on the propagator (propagator.go), and share one search
// for RUP and SR (search.go, images.go). A backward check has three phases:
//
//  1. The recorder stores the proof as a history (record.go).
//  2. Workers undo that from the conflict to the start (worker.go). One of them, the
//     coordinator, deals out stretches of lemmas (plan.go, job.go) and decides which are
//     needed (coordinator.go). Each finds hints by watches (watchfinder.go) or by lanes
//     (lanefinder.go), whichever seems less work (choose.go).
//  3. The needed lemmas go to the kernel in the proof's order (replay.go).
//
// Trust: none. A wrong hint costs the verdict, as the kernel refuses it.
package fast
