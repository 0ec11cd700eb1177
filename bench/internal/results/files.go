package results

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/lratify/lratify/internal/output"
)

const fileName = "results.json"

// Load reads the results that [Results.Save] has written.
func Load(path string) (*Results, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var r Results
	if err := json.Unmarshal(text, &r); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(r.Contests) == 0 {
		return nil, fmt.Errorf("%s has no contests", path)
	}
	for _, c := range r.Contests {
		if len(c.Rows) == 0 || len(c.Tools) == 0 || slices.ContainsFunc(c.Rows, func(row Row) bool { return len(row.Cells) != len(c.Tools) }) {
			return nil, fmt.Errorf("%s: the contest %q lacks a cell for each tool and instance", path, c.Name)
		}
	}
	return &r, nil
}

func (r *Results) writeJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "\t")
	return encoder.Encode(r)
}

var notInName = regexp.MustCompile(`[^\pL\pN_.+]+`)

// Slug makes text fit to be part of a file's name.
func Slug(text string) string { return strings.Trim(notInName.ReplaceAllString(text, "-"), "-") }

// Save writes the JSON, and every table and plot, to a folder. Those of an earlier run are removed.
func (r *Results) Save(ctx context.Context, dir string) error {
	files := []output.File{
		{Path: filepath.Join(dir, fileName), Write: r.writeJSON},
		{Path: filepath.Join(dir, "results.csv"), Write: table{rows: r.records()}.writeCSV},
	}
	add := func(folder, name, suffix string, write func(io.Writer) error) {
		path := filepath.Join(dir, folder, Slug(name))
		for slices.ContainsFunc(files, func(f output.File) bool { return strings.EqualFold(f.Path, path+suffix) }) {
			path += "_" // two tools' names may differ only in what a slug leaves out
		}
		files = append(files, output.File{Path: path + suffix, Write: write})
	}
	for _, t := range r.tables() {
		add("tables", t.name, ".csv", t.writeCSV)
		add("tables", t.name, ".tex", t.writeLaTeX)
	}
	for _, c := range r.charts() {
		for _, format := range []string{"svg", "pdf"} {
			add("plots", c.name, "."+format, func(w io.Writer) error { return c.write(w, format) })
		}
	}
	err := errors.Join(r.keepPrevious(ctx, dir), removeOwn(dir), os.MkdirAll(filepath.Join(dir, "tables"), 0o777), os.MkdirAll(filepath.Join(dir, "plots"), 0o777))
	if err == nil {
		err = output.Write(ctx, false, files[0]) // first, so that no fault in drawing can lose the measurements
	}
	if err != nil {
		return err
	}
	return output.Write(ctx, false, files[1:]...)
}

// keepPrevious copies a folder's results before others replace them, as they may have taken hours.
func (r *Results) keepPrevious(ctx context.Context, dir string) error {
	previous, err := Load(filepath.Join(dir, fileName))
	if err != nil || reflect.DeepEqual(previous, r) {
		return nil
	}
	return output.Write(ctx, false, output.File{Path: filepath.Join(dir, "previous.json"), Write: previous.writeJSON})
}

// removeOwn removes the tables and plots that the folder's results.json gives rise to, and so none of a user's own files.
func removeOwn(dir string) error {
	earlier, err := Load(filepath.Join(dir, fileName))
	if err != nil {
		return nil
	}
	var paths []string
	for _, t := range earlier.tables() {
		paths = append(paths, filepath.Join("tables", Slug(t.name)+".csv"), filepath.Join("tables", Slug(t.name)+".tex"))
	}
	for _, c := range earlier.charts() {
		paths = append(paths, filepath.Join("plots", Slug(c.name)+".svg"), filepath.Join("plots", Slug(c.name)+".pdf"))
	}
	for _, path := range paths {
		err = errors.Join(err, output.RemoveStale(filepath.Join(dir, path)))
	}
	return err
}

var (
	tableMark = regexp.MustCompile(`(?m)^<!-- table: (\S+) -->\n(?:\|.*\n)*`)
	plotLink  = regexp.MustCompile(`\]\((plots/([^/)]+)\.svg)\)`)
)

// Page returns the files of a page in Markdown, filled from the results. Each table there follows a line
// <!-- table: NAME -->, and each plot is linked as plots/NAME.svg. The JSON goes beside the page.
func (r *Results) Page(path string) (files []output.File, err error) {
	old, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var missing []string
	tables, charts := r.tables(), r.charts()
	page := tableMark.ReplaceAllStringFunc(string(old), func(marked string) string {
		name := tableMark.FindStringSubmatch(marked)[1]
		i := slices.IndexFunc(tables, func(t table) bool { return t.name == name })
		if i < 0 {
			missing = append(missing, name)
			return marked
		}
		return fmt.Sprintf("<!-- table: %s -->\n%s", name, tables[i].markdown())
	})
	files = []output.File{{Path: path, Write: output.String(page)}, {Path: filepath.Join(filepath.Dir(path), fileName), Write: r.writeJSON}}
	for _, link := range plotLink.FindAllStringSubmatch(page, -1) {
		if i := slices.IndexFunc(charts, func(c chart) bool { return Slug(c.name) == link[2] }); i >= 0 {
			files = append(files, output.File{Path: filepath.Join(filepath.Dir(path), link[1]), Write: func(w io.Writer) error { return charts[i].write(w, "svg") }})
		} else {
			missing = append(missing, link[1])
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("%s is left as it is, since nothing was measured for %s", path, strings.Join(missing, ", "))
	}
	return files, nil
}

// SavePage writes the files of [Results.Page].
func (r *Results) SavePage(ctx context.Context, path string) error {
	files, err := r.Page(path)
	if err != nil {
		return err
	}
	for _, file := range files {
		if err := os.MkdirAll(filepath.Dir(file.Path), 0o777); err != nil {
			return err
		}
	}
	return output.Write(ctx, false, files...)
}
