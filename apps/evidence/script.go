package evidence

import (
	"cmp"
	"context"

	"github.com/lratify/lratify/apps/internal/smt/claims"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/internal/input"
)

// Script is [solve.Script] on an opened file. It adds the certificate, if that has a path, and a record for each answer.
func (r *Recorder) Script(ctx context.Context, script *input.File, certificate string, options solve.ScriptOptions) (solve.ScriptResult, error) {
	options.Certify, options.OneQuery = r.Path != "" || certificate != "", certificate != ""
	text, finish := r.hashing(script)
	result, err := solve.Script(ctx, script.Name, text, options)
	if err != nil {
		return result, err
	}
	subject, err := finish(ctx)
	var records []Record
	for _, c := range result.Certificates {
		records = append(records, claims.Record(subject, c.Query, c.Status, r.Place(certificate, "smt2")(c.Text).File))
	}
	r.Record(records...)
	return result, err
}

// CheckScript is [solve.CheckScript] on opened files, and records a success.
func (r *Recorder) CheckScript(ctx context.Context, script, file *input.File) (solve.ScriptResult, error) {
	text, finishScript := r.hashing(script)
	contents, finishFile := r.hashing(file)
	result, err := solve.CheckScript(ctx, script.Name, text, file.Name, contents)
	if err != nil {
		return result, err
	}
	subject, scriptErr := finishScript(ctx)
	support, fileErr := finishFile(ctx)
	r.Record(claims.Record(subject, 1, result.Last, support))
	return result, cmp.Or(scriptErr, fileErr)
}
