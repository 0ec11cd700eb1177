package lisp

// This file says what a symbol may name.

import (
	"regexp"
	"slices"
	"strings"
)

var macros = strings.Fields("QUOTE LET LET* COND CASE AND OR IMPLIES LIST APPEND + * - <= > >=")

// special matches the symbols that ACL2 lets nothing bind, as the Lisp under it may
// have made them special variables or constants.
var special = regexp.MustCompile(`^(` + strings.Join(strings.Fields(`
	\*{1,3} \+{1,3} /{1,3} - = PI BREAK CHARACTER FILL PRIN1 REPLACE
	ARRAY-(DIMENSION|RANK|TOTAL-SIZE)-LIMIT (CALL-ARGUMENTS|CHAR-CODE|LAMBDA-PARAMETERS|MULTIPLE-VALUES)-LIMIT
	BOOLE-(C?[12]|(AND|OR)C[12]|N?AND|[INX]OR|CLR|EQV|SET) INTERNAL-TIME-UNITS-PER-SECOND LAMBDA-LIST-KEYWORDS
	(SHORT|SINGLE|DOUBLE|LONG)-FLOAT-(NEGATIVE-)?EPSILON MOST-(POSI|NEGA)TIVE-FIXNUM
	(MOST-(POSI|NEGA)TIVE|LEAST-(POSI|NEGA)TIVE(-NORMALIZED)?)-(SHORT|SINGLE|DOUBLE|LONG)-FLOAT
	\*(BREAK-ON-SIGNALS|DEBUGGER-HOOK|DEFAULT-PATHNAME-DEFAULTS|FEATURES|GENSYM-COUNTER|MACROEXPAND-HOOK)\*
	\*(MODULES|PACKAGE|RANDOM-STATE|READTABLE|READ-(BASE|DEFAULT-FLOAT-FORMAT|EVAL|SUPPRESS))\*
	\*((COMPILE-FILE|LOAD)-(PATH|TRUE)NAME|(COMPILE|LOAD)-(PRINT|VERBOSE))\*
	\*((DEBUG|QUERY|TERMINAL)-IO|(ERROR|STANDARD|TRACE)-OUTPUT|STANDARD-INPUT)\*
	\*PRINT-(ARRAY|BASE|CASE|CIRCLE|ESCAPE|GENSYM|LENGTH|LEVEL|LINES|MISER-WIDTH)\*
	\*PRINT-(PPRINT-DISPATCH|PRETTY|RADIX|READABLY|RIGHT-MARGIN)\*`), "|") + `)$`)

// isOperator reports whether the symbol names a primitive or a macro.
func isOperator(s Symbol) bool {
	_, primitive := primitives[s]
	return primitive || slices.Contains(macros, string(s))
}

func isStarred(s Symbol) bool { return s[0] == '*' && s[len(s)-1] == '*' }

// isPlain rules out the truth values, keywords, lambda-list keywords and names of constants.
func isPlain(s Symbol) bool {
	return s != Nil && s != T && s != "" && s[0] != ':' && s[0] != '&' && !isStarred(s)
}

func isVariable(s Symbol) bool { return isPlain(s) && !special.MatchString(string(s)) }

func isConstantName(s Symbol) bool { return s != "" && isStarred(s) && !special.MatchString(string(s)) }
