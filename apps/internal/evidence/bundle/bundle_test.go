package bundle

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/internal/trusted"
)

var zeros = strings.Repeat("0", 64)

// own has every field of our format.
func own(t testing.TB) string {
	t.Helper()
	return written(t, Record{
		Claim: Claim{Kind: "k", Subjects: []File{{Role: "formula", Path: "f\xff.cnf", Digest: Digest(zeros)}}, Parameters: map[string]string{"P": "<"}, Part: "one"},
		Says:  "so", Rule: Refutation, Tool: Tool{Name: "t", Version: "1"}, Shard: "1/2",
		Support: &File{Role: "proof", Digest: Sum(nil)}, Reading: Reading{Format: 1, IgnoreDeletions: true}})
}

func written(t testing.TB, record Record) string {
	t.Helper()
	var text strings.Builder
	base, err := realDir("bundle")
	if err = errors.Join(err, record.write(&text, base)); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func read(text string) ([]Record, error) { return parse(trusted.Unpack(strings.NewReader(text)), "") }

func TestEveryNameIsReadExactly(t *testing.T) {
	text := own(t)
	if _, err := read(text); err != nil {
		t.Fatal(err)
	}
	names := regexp.MustCompile(`"([a-z_]\w*)":`).FindAllStringSubmatchIndex(text, -1)
	if len(names) < 30 {
		t.Fatalf("only %d names in %s", len(names), text)
	}
	for _, at := range names {
		name := text[at[2]:at[3]]
		for _, other := range []string{strings.ToUpper(name), strings.NewReplacer("s", "ſ", "k", "\u212a").Replace(name), name + `":null,"` + name} {
			if edited := text[:at[2]] + other + text[at[3]:]; other != name {
				if _, err := read(edited); err == nil {
					t.Errorf("%q passes for %q", other, name)
				}
			}
		}
	}
}

func TestEditedRecords(t *testing.T) {
	for _, c := range []struct{ old, new, cause string }{
		{`"subject":`, `"Subject":[],"subject":`, `"Subject" differs from "subject" only by case`},
		{`"rule":`, `"rule":"assumed","r\u0075le":`, "duplicate"},
		{`"so"`, "\"s\xff\"", "invalid UTF-8"},
		{`"kind":`, `"unless":1,"kind":`, `unless": unknown`},
		{`"format":`, `"strict":true,"format":`, `strict": unknown`},
		{`"sha256":`, `"sha512":"ab","sha256":`, "beside its SHA-256"},
		{`"digest":`, `"content":"ab==","digest":`, "beside its SHA-256"},
		{`"name":"f`, `"name":"g`, "the rawName of another file"},
		{`"formula"`, `7`, `role": the value is of the wrong type`},
		{`Statement/v1`, `Statement/v0.1`, "not an in-toto statement"},
		{`"subject":`, `"x":{"Subject":1e999},"subject":`, ""},
		{`"role":`, `"Name":[null],"role":`, ""},
		{`"name":"-",`, ``, ""},
	} {
		_, err := read(strings.Replace(own(t), c.old, c.new, 1))
		if (err == nil) != (c.cause == "") || err != nil && !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v, want %q", c.new, err, c.cause)
		}
	}
}

func TestOtherToolsStatements(t *testing.T) {
	sha := `"digest":{"sha256":"` + zeros + `"}`
	for subject, other := range map[string]string{
		sha:                 "",
		`"name":"_",` + sha: "",
		`"name":"/absolute","content":"aGk=","mediaType":"text/plain",` + sha:        "",
		`"annotations":{"role":7,"Role":[],"rawName":"not base64!","x":null},` + sha: "",
		`"uri":"git+x","digest":{"gitCommit":"ab","sha512":"cd"}`:                    "git+x gitCommit:ab sha512:cd",
	} {
		for _, layout := range []string{"", " ", "\n", "\r\n", "\r"} {
			for _, version := range []string{"v1", "v0.1"} {
				statement := strings.Join([]string{"{", `"_type":"https://in-toto.io/Statement/` + version + `",`, `"subject":[{`, subject, `}],"predicateType":"urn:x"}`, ""}, layout)
				records, err := read("\ufeff" + statement + statement)
				if err != nil || len(records) != 2 {
					t.Fatalf("%q: %d records, %v", statement, len(records), err)
				}
				if r := records[1]; r.Rule != Assumed || r.Parameters["others"] != other || (len(r.Subjects) == 1) != (other == "") {
					t.Errorf("%q: got %+v", statement, r)
				}
			}
		}
	}
}

func TestNoFaultPassesForTheEnd(t *testing.T) {
	text := own(t) + own(t)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	for n := range packed.Len() + 1 {
		if _, err := read(packed.String()[:n]); (err == nil) != (n == packed.Len()) {
			t.Errorf("%d of %d compressed bytes: %v", n, packed.Len(), err)
		}
	}
	for n := range len(text) + 1 {
		for _, fault := range []error{io.ErrUnexpectedEOF, io.ErrClosedPipe} {
			if _, err := parse(io.MultiReader(strings.NewReader(text[:n]), iotest.ErrReader(fault)), ""); err == nil {
				t.Errorf("%v after %d bytes passes", fault, n)
			}
		}
	}
}

// roundTrip has whatever is read come back as the same claim.
func roundTrip(t *testing.T, text string) (accepted int) {
	records, _ := parse(strings.NewReader(text), "")
	for _, record := range records {
		for i := range record.Subjects {
			record.Subjects[i].Path = "" // it may lead anywhere
		}
		if record.Support = nil; len(record.Subjects) == 0 {
			continue
		}
		again, err := read(written(t, record))
		if err != nil || again[0].Altered != nil || again[0].ID() != record.ID() || !reflect.DeepEqual(again[0].Subjects, record.Subjects) || again[0].Reading != record.Reading {
			t.Fatalf("%q comes back as %+v: %v", text, again, err)
		}
	}
	return len(records)
}

func TestDamagedRecordsRoundTrip(t *testing.T) {
	random, original, accepted := rand.New(rand.NewPCG(1, 3)), own(t), 0
	for range 2000 {
		text := []byte(original)
		text[random.IntN(len(text))] = byte(random.IntN(128))
		accepted += roundTrip(t, string(text))
	}
	if accepted < 100 {
		t.Errorf("only %d were read", accepted)
	}
}

func FuzzBundle(f *testing.F) {
	f.Add(own(f))
	f.Add(regexp.MustCompile(`"id":"\w+",`).ReplaceAllString(own(f), ""))
	f.Add(strings.Replace(own(f), predicateBase, "urn:", 1))
	f.Fuzz(func(t *testing.T, text string) { roundTrip(t, text) })
}
