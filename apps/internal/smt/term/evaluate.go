package term

import "math/big"

// An Interpretation gives a function its values. It must return one of the function's range, and the
// same for the same arguments.
type Interpretation func(args []*big.Rat) *big.Rat

// A Model interprets functions. One that it leaves out is 0 everywhere, which is a value of every sort.
type Model map[*Function]Interpretation

// An Evaluator works out the values of terms in a model. It is what `sat` rests on.
type Evaluator struct {
	terms  *Store
	model  Model
	values map[Term]*big.Rat
}

// NewEvaluator returns an Evaluator of the store's terms.
func NewEvaluator(terms *Store, model Model) *Evaluator {
	return &Evaluator{terms: terms, model: model, values: map[Term]*big.Rat{}}
}

// Bind gives a variable a value, whatever the model says. It must come before the variable is used.
func (e *Evaluator) Bind(variable Term, value *big.Rat) { e.values[variable] = value }

// Holds reports whether a Boolean term is true.
func (e *Evaluator) Holds(t Term) bool { return e.Value(t).Sign() != 0 }

// Value returns the value of a term, which the caller must not change.
func (e *Evaluator) Value(root Term) *big.Rat {
	var args []*big.Rat
	e.terms.Walk(root, func(t Term) bool { return e.values[t] != nil }, func(t Term) {
		n := e.terms.At(t)
		args = args[:0]
		for _, arg := range n.Args {
			args = append(args, e.values[arg])
		}
		e.values[t] = e.apply(n, args)
	})
	return e.values[root]
}

func (e *Evaluator) truth(holds bool) *big.Rat {
	if holds {
		return e.terms.At(True).Value
	}
	return e.terms.At(False).Value
}

func (e *Evaluator) apply(n *Node, args []*big.Rat) *big.Rat {
	switch n.Op {
	case Constant:
		return n.Value
	case Apply:
		if interpretation := e.model[n.Function]; interpretation != nil {
			return interpretation(args)
		}
		return new(big.Rat)
	case Not:
		return e.truth(args[0].Sign() == 0)
	case And, Or:
		trues := 0
		for _, arg := range args {
			trues += arg.Sign()
		}
		return e.truth(trues == len(args) || n.Op == Or && trues > 0)
	case Equal:
		return e.truth(args[0].Cmp(args[1]) == 0)
	case Ite:
		if args[0].Sign() != 0 {
			return args[1]
		}
		return args[2]
	case LessEqual:
		return e.truth(args[0].Cmp(args[1]) <= 0)
	case BitLess:
		return e.truth(args[0].Cmp(args[1]) < 0)
	case Add:
		sum := new(big.Rat)
		for _, arg := range args {
			sum = plus(sum, arg)
		}
		return sum
	case Scale:
		return times(n.Value, args[0])
	case Floor:
		return RoundDown(args[0])
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(n.Sort.Width()))
	result := e.applyToBits(n, args[0].Num(), args[len(args)-1].Num())
	return new(big.Rat).SetInt(result.Mod(result, modulus))
}

// applyToBits returns a number that is congruent to the result, modulo 2 to the power of its width.
func (e *Evaluator) applyToBits(n *Node, a, b *big.Int) *big.Int {
	result := new(big.Int)
	switch n.Op {
	case BitNot:
		return result.Not(a)
	case BitAnd:
		return result.And(a, b)
	case BitOr:
		return result.Or(a, b)
	case BitXor:
		return result.Xor(a, b)
	case BitAdd:
		return result.Add(a, b)
	case BitMultiply:
		return result.Mul(a, b)
	case BitDivide:
		if b.Sign() == 0 {
			return result.SetInt64(-1)
		}
		return result.Quo(a, b)
	case BitRemainder:
		if b.Sign() == 0 {
			return result.Set(a)
		}
		return result.Rem(a, b)
	case ShiftLeft, ShiftRight:
		if b.Cmp(big.NewInt(int64(n.Sort.Width()))) >= 0 {
			return result
		} else if n.Op == ShiftLeft {
			return result.Lsh(a, uint(b.Int64()))
		}
		return result.Rsh(a, uint(b.Int64()))
	case Concat:
		return result.Or(result.Lsh(a, uint(e.terms.Sort(n.Args[1]).Width())), b)
	case Extract:
		return result.Rsh(a, uint(n.Value.Num().Int64()))
	}
	panic("term: no such operation")
}

// A Table is a function with finitely many values that are not 0. The zero Table has none.
type Table struct {
	Entries []Entry // in the order in which they were set
	index   map[string]int
}

// An Entry is the value of a function at some arguments.
type Entry struct {
	Args  []*big.Rat
	Value *big.Rat
}

func keyOf(args []*big.Rat) string {
	var key []byte
	for _, arg := range args {
		key = appendValue(key, arg)
	}
	return string(key)
}

// Add adds an entry, unless there is one for the same arguments. It returns the index of either.
func (t *Table) Add(entry Entry) int {
	if t.index == nil {
		t.index = map[string]int{}
	}
	key := keyOf(entry.Args)
	if _, known := t.index[key]; !known {
		t.index[key], t.Entries = len(t.Entries), append(t.Entries, entry)
	}
	return t.index[key]
}

// Tables is a model that can be written down.
type Tables map[*Function]*Table

// Model returns what the tables mean. It passes over a value that is not of its function's range.
func (tables Tables) Model() Model {
	model := Model{}
	for f, table := range tables {
		model[f] = func(args []*big.Rat) *big.Rat {
			if i, known := table.index[keyOf(args)]; known && f.Range.Has(table.Entries[i].Value) {
				return table.Entries[i].Value
			}
			return new(big.Rat)
		}
	}
	return model
}

// Has reports whether a value is of the sort.
func (s Sort) Has(value *big.Rat) bool {
	switch {
	case s == Real || !value.IsInt():
		return s == Real
	case s == Int || value.Sign() < 0:
		return s == Int
	}
	return s.IsDeclared() || value.Num().BitLen() <= max(1, s.Width())
}
