package translate

// primitives spells each operation for the provers. Their preludes, coq/Go.v and
// acl2/go.lisp, say what the names mean. ACL2 has only those that spec may use.
var primitives = map[string]struct {
	coq   string
	infix bool // in Coq
	acl2  string
}{
	"!":  {"negb", false, "not"},
	"&&": {"&&", true, "and"},
	"||": {"||", true, "or"},

	"==": {"=?", true, "=="},
	"<":  {"<?", true, "<"},
	"<=": {"<=?", true, "<="},
	">":  {">?", true, ">"},
	">=": {">=?", true, ">="},

	"+":  {"+", true, "+"},
	"-":  {"-", true, "-"},
	"*":  {"*", true, ""},
	"&":  {"Z.land", false, ""},
	"|":  {"Z.lor", false, ""},
	"^":  {"Z.lxor", false, ""},
	"&^": {"Z.ldiff", false, ""},
	">>": {"Z.shiftr", false, ""},

	"quotient": {"Z.quot", false, ""},

	"int8":         {"Go.int8", false, ""},
	"int32":        {"Go.int32", false, ""},
	"int64":        {"Go.int64", false, "int64"},
	"uint8":        {"Go.uint8", false, ""},
	"uint16":       {"Go.uint16", false, ""},
	"uint32":       {"Go.uint32", false, ""},
	"negate_int32": {"Go.negate32", false, "negate32"},
	"negate_int64": {"Go.negate64", false, ""},

	"len":             {"Go.len", false, "len"},
	"slices.Concat":   {"++", true, "append"},
	"slices.Contains": {"Go.contains", false, "contains"},
	"item":            {"Go.item", false, "item"},
	"prefix":          {"Go.prefix", false, "slice-to"},
	"suffix":          {"Go.suffix", false, "slice-from"},

	"index":    {"Go.index", false, ""},
	"update":   {"Go.update", false, ""},
	"from":     {"Go.from", false, ""},
	"truncate": {"Go.truncate", false, ""},
	"below":    {"Go.below", false, ""},
	"make":     {"Go.make", false, ""},
}
