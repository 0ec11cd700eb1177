package flat

// A Fault says why bytes are not a DIMACS formula.
type Fault uint8

// The faults.
const (
	NoFault          Fault = iota
	StrayByte              // the last byte cannot stand there
	ReturnInComment        // a lone carriage return, which may or may not end the comment
	NumberTooLong          // more than 18 significant digits
	NegativeZero           // "-0"
	NoHeader               // no "p cnf" before the clauses
	BadHeader              // the header is not "p cnf VARIABLES CLAUSES" on a line of its own
	SecondHeader           // another "p cnf"
	BeyondHeader           // a variable above the header's bound
	TooManyClauses         // more clauses than the header says
	TooFewClauses          // fewer clauses than the header says
	OpenClause             // the last clause has no 0
	VariableTooLarge       // a variable above MaxVariable
	KernelFull             // no slot is left
)

// A token is what a byte completes.
type token uint8

const (
	noToken     token = iota
	headerToken       // "p cnf"
	numberToken       // a decimal integer
)

// A mode says what the bytes since the last token or comment have begun.
type mode uint8

const (
	between   mode = iota // nothing
	inComment             // "c" and the rest of its line
	inNumber              // digits, perhaps after "-"
	afterMinus
	afterP
	beforeCNF // "p" and white space
	afterC
	afterCN
	afterCNF
	inTrailer // "%" and all that follows
)

// fullMagnitude is the least number that may not take another digit.
const fullMagnitude = 100_000_000_000_000_000

// A tokenizer splits DIMACS text into tokens, a byte at a time, so that it
// cannot matter how the text is cut into chunks.
type tokenizer struct {
	mode      mode
	negative  bool // of the last number begun
	magnitude int  // of the last number begun
	last      byte // the last byte read
	breaks    int  // line breaks before the last byte
}

// isSpace reports whether b is a space, a tab, or a line or page break.
func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

// isDigit reports whether b is a decimal digit.
func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// number returns the last number begun.
func (t *tokenizer) number() int {
	if t.negative {
		return -t.magnitude
	}
	return t.magnitude
}

// next reads one byte. A token is complete at the white space that follows it.
func (t *tokenizer) next(b byte) (token, Fault) {
	loneReturn := t.last == '\r' && b != '\n' && b != '\r'
	if t.last == '\n' || loneReturn {
		t.breaks++
	}
	t.last = b
	switch t.mode {
	case inNumber, afterMinus:
		return t.continueNumber(b)
	case between:
		return t.begin(b)
	case inComment:
		if loneReturn {
			return noToken, ReturnInComment
		}
		if b == '\n' {
			t.mode = between
		}
		return noToken, NoFault
	case inTrailer:
		return noToken, NoFault
	}
	return t.continueHeader(b)
}

// takesDigit reports whether b is just one more digit of a number. Most bytes are,
// and for those addDigit does all that next would.
func (t *tokenizer) takesDigit(b byte) bool {
	return t.mode == inNumber && isDigit(b) && t.magnitude < fullMagnitude
}

// addDigit appends a digit to the number.
func (t *tokenizer) addDigit(b byte) {
	t.last = b
	t.magnitude = 10*t.magnitude + int(b-'0')
}

// begin reads a byte that is outside any token or comment.
func (t *tokenizer) begin(b byte) (token, Fault) {
	switch {
	case isDigit(b):
		t.mode = inNumber
		t.negative = false
		t.magnitude = int(b - '0')
	case b == '-':
		t.mode = afterMinus
		t.negative = true
		t.magnitude = 0
	case b == 'c':
		t.mode = inComment
	case b == 'p':
		t.mode = afterP
	case b == '%':
		t.mode = inTrailer
	case !isSpace(b):
		return noToken, StrayByte
	}
	return noToken, NoFault
}

// continueNumber reads a byte that follows a digit or a minus sign.
func (t *tokenizer) continueNumber(b byte) (token, Fault) {
	if isDigit(b) {
		if t.magnitude >= fullMagnitude {
			return noToken, NumberTooLong
		}
		t.mode = inNumber
		t.addDigit(b)
		return noToken, NoFault
	}
	if t.mode == afterMinus || !isSpace(b) {
		return noToken, StrayByte
	}
	if t.negative && t.magnitude == 0 {
		return noToken, NegativeZero
	}
	t.mode = between
	return numberToken, NoFault
}

// continueHeader reads a byte of "p cnf", or the white space after it.
func (t *tokenizer) continueHeader(b byte) (token, Fault) {
	switch {
	case (t.mode == afterP || t.mode == beforeCNF) && isSpace(b):
		t.mode = beforeCNF
	case t.mode == beforeCNF && b == 'c':
		t.mode = afterC
	case t.mode == afterC && b == 'n':
		t.mode = afterCN
	case t.mode == afterCN && b == 'f':
		t.mode = afterCNF
	case t.mode == afterCNF && isSpace(b):
		t.mode = between
		return headerToken, NoFault
	default:
		return noToken, BadHeader
	}
	return noToken, NoFault
}
