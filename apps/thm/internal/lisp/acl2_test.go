package lisp_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lratify/lratify/apps/thm/internal/lisp"
	"github.com/lratify/lratify/internal/needs"
)

// askACL2 evaluates a form in the Lisp under ACL2, with ACL2's own read table. It
// returns the lines that the form writes to the stream OUT.
func askACL2(t *testing.T, form string) []string {
	dir := t.TempDir()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, needs.Program(t, "acl2"))
	command.Dir, command.Stdin = dir, strings.NewReader(`:q
		(with-open-file (out "out" :direction :output)
		  (let ((*readtable* *acl2-readtable*) (*package* (find-package "ACL2"))) `+form+"))\n(exit-lisp)\n")
	if err := command.Run(); err != nil {
		t.Fatal(err)
	}
	out, err := os.ReadFile(filepath.Join(dir, "out"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
}

// spellings returns every text of up to so many of the letters.
func spellings(letters string, most int) []string {
	texts := []string{""}
	for i := 0; len(texts[i]) < most; i++ {
		for _, letter := range letters {
			texts = append(texts, texts[i]+string(letter))
		}
	}
	return texts
}

// canonical writes a value so that no two look alike. SHOW below does the same.
func canonical(value lisp.Value) string {
	switch v := value.(type) {
	case *lisp.Cons:
		return "(" + canonical(v.Car) + " " + canonical(v.Cdr) + ")"
	case lisp.Symbol:
		return "symbol " + string(v)
	case lisp.String:
		return fmt.Sprintf("string %x", string(v))
	}
	return "integer " + value.String()
}

// readEach goes through a file of texts, each after a line with its size.
const readEach = `(labels ((show (x)
	  (cond ((consp x) (format nil "(~a ~a)" (show (car x)) (show (cdr x))))
	        ((keywordp x) (format nil "symbol :~a" (symbol-name x)))
	        ((and (symbolp x) (eq x (find-symbol (symbol-name x)))) (format nil "symbol ~a" (symbol-name x)))
	        ((stringp x) (format nil "string ~(~{~2,'0x~}~)" (map 'list #'char-code x)))
	        ((integerp x) (format nil "integer ~d" x))
	        (t "something else"))))
	(with-open-file (in "PATH")
	  (loop for size = (read-line in nil) while size do
	    (let* ((end (+ (file-position in) (parse-integer size)))
	           (shown (ignore-errors (show (read-preserving-whitespace in)))))
	      (write-line (or (and (= (file-position in) end) shown) "refused") out)
	      (file-position in end)))))`

// TestWhatIsReadIsReadAsByACL2 tries every byte in every place, and every short
// spelling of numbers, dots, package markers, strings and comments.
func TestWhatIsReadIsReadAsByACL2(t *testing.T) {
	characters := []string{"é", "ß", "ı", "ſ", "\u212a", "\u00a0", "\u0085", "\u2028", "\ufeff", "٣", "😀", "\r\n"}
	for b := range 256 {
		characters = append(characters, string([]byte{byte(b)}))
	}
	texts := slices.Concat(spellings("01+-./ed", 5), spellings("1.+:_^/abfslr", 4), spellings("a.'() ", 6),
		spellings("#|a ", 8), spellings("a\"\\ ", 6), spellings("a;\r\n#|", 5), []string{strings.Repeat("9", 1000), strings.Repeat("a", 5000)})
	for _, c := range characters {
		for _, place := range strings.Split("?,?a,a?b,a?,?1,1?2,1?,1.?2,1?+2,:?,:a?b,'?a,a .?b,a ?. b,a . b?,;?a\n,#|?|#,#?|#,\"?\",\"\\?\"", ",") {
			texts = append(texts, strings.Replace(place, "?", c, 1))
		}
	}
	var accepted, ours []string
	var file strings.Builder
	for _, text := range texts {
		text = "(" + text + "\nz)"
		for _, text := range []string{text, strings.TrimSuffix(text, "\nz)") + ")"} {
			if value, err := lisp.ReadValue(text); err == nil && !strings.Contains(text, ");") {
				accepted, ours = append(accepted, text), append(ours, canonical(value))
				fmt.Fprintf(&file, "%d\n%s", len(text), text)
			}
		}
	}
	path := filepath.Join(t.TempDir(), "texts")
	if err := os.WriteFile(path, []byte(file.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	theirs := askACL2(t, strings.Replace(readEach, "PATH", path, 1))
	if t.Logf("%d texts, of which %d are accepted", 2*len(texts), len(ours)); len(theirs) != len(ours) || len(ours) < len(texts)/2 {
		t.Fatalf("ACL2 has read %d", len(theirs))
	}
	for i, text := range accepted {
		if ours[i] != theirs[i] {
			t.Errorf("%.40q is %.80s, but to ACL2 %.80s", text, ours[i], theirs[i])
		}
	}
}

// TestNamesAreLegalAsInACL2 tries every symbol of Common Lisp, and short ones of the marks that matter.
func TestNamesAreLegalAsInACL2(t *testing.T) {
	lines := askACL2(t, `(dolist (s (append *common-lisp-symbols-from-main-lisp-package* '(`+strings.Join(spellings("*&+/a", 4), " ")+`)))
		(unless (member s '(t nil)) (format out "~a ~a~%" (symbol-name s) (legal-variable-or-constant-namep s))))`)
	if len(lines) < 1700 {
		t.Fatalf("ACL2 gives %d names", len(lines))
	}
	for _, line := range lines {
		name, legal, _ := strings.Cut(line, " ")
		for text, want := range map[string]string{
			"(check-thm ?)": "VARIABLE", "(check-thm (let ((? 1)) ?))": "VARIABLE", "(defun f (?) ?)": "VARIABLE", "(defconst ? 1)": "CONSTANT",
		} {
			text = strings.ReplaceAll(text, "?", name)
			if _, err := lisp.Load("f", strings.NewReader(text)); (err == nil) != (legal == want) {
				t.Errorf("%s: %v, but to ACL2 the name is %s", text, err, legal)
			}
		}
	}
}
