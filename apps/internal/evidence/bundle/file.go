package bundle

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/lratify/lratify/internal/guard"
)

// A Digest is a SHA-256, in hexadecimal.
type Digest string

// Sum returns the digest of some bytes.
func Sum(data []byte) Digest {
	sum := sha256.Sum256(data)
	return Digest(hex.EncodeToString(sum[:]))
}

// Short returns enough of the digest for people.
func (d Digest) Short() string { return string(d[:min(12, len(d))]) }

// A File is some bytes, and where they are to be found again.
type File struct {
	Role   string // what it is to the claim, such as "formula"
	Path   string // "" if the bytes came through a pipe, or were not kept
	Digest Digest

	// Temporary says that the file is to be copied beside a record that names it.
	Temporary bool
}

// Name returns the path or, if there is none, the start of the digest.
func (f File) Name() string {
	if f.Path == "" {
		return "sha256:" + f.Digest.Short()
	}
	return f.Path
}

// NewFile returns a File that has the path only if that can be read again.
func NewFile(role, path string, digest Digest) File {
	info, err := os.Stat(path)
	whole, _ := filepath.Abs(path)
	descriptor := strings.HasPrefix(whole, "/dev/std") || strings.HasPrefix(whole, "/dev/fd/") || strings.HasPrefix(whole, "/proc/")
	if path == "-" || err != nil || !info.Mode().IsRegular() || descriptor {
		path = ""
	}
	return File{Role: role, Path: path, Digest: digest}
}

// Hash returns the digest of what is at the path now. If use is not nil, it is given
// the file first, so that the digest is of the very bytes that it has read.
func (f File) Hash(ctx context.Context, use func(io.Reader) error) (Digest, error) {
	if info, err := os.Stat(f.Path); err == nil && !info.Mode().IsRegular() { // a pipe or a device might never end
		return "", &fs.PathError{Op: "open", Path: f.Path, Err: errors.New("not a regular file")}
	}
	contents, err := os.Open(f.Path)
	if err != nil {
		return "", err
	}
	defer contents.Close()
	digester := NewDigester(contents)
	if use != nil {
		if err := use(digester); err != nil {
			return "", err
		}
	}
	return digester.Finish(ctx)
}

// An Input is a File with its bytes.
type Input struct {
	File
	Data []byte
}

// Parse gives the bytes of an input to a parser, with the name for its messages.
func Parse[T any](in Input, parse func(name string, file io.Reader) (T, error)) (T, error) {
	return parse(in.Name(), bytes.NewReader(in.Data))
}

// Read returns what is at the path now, with the digest of that.
func (f File) Read(ctx context.Context) (_ Input, err error) {
	var data bytes.Buffer
	f.Digest, err = f.Hash(ctx, func(contents io.Reader) error {
		_, err := data.ReadFrom(contents)
		return err
	})
	return Input{f, data.Bytes()}, err
}

// A Digester hashes what is read through it, so that a digest is of the very
// bytes that were checked. A checker may still be reading when it has its answer.
type Digester struct {
	mu     sync.Mutex
	source io.Reader
	hash   hash.Hash
}

// NewDigester returns a Digester of the source.
func NewDigester(source io.Reader) *Digester { return &Digester{source: source, hash: sha256.New()} }

func (d *Digester) Read(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	n, err := d.source.Read(p)
	d.hash.Write(p[:n])
	return n, err
}

// Seek can tell the place of a source that can seek, and go back to its start. The
// digest then begins anew, so that it is of the bytes that were read last.
func (d *Digester) Seek(offset int64, whence int) (int64, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	seeker, ok := d.source.(io.Seeker)
	if !ok || offset != 0 || whence == io.SeekEnd {
		return 0, errors.ErrUnsupported
	}
	if whence == io.SeekStart {
		d.hash.Reset()
	}
	return seeker.Seek(0, whence)
}

// Finish reads what is left, and returns the digest of it all.
func (d *Digester) Finish(ctx context.Context) (Digest, error) {
	if _, err := guard.Await(ctx, func() (int64, error) { return io.Copy(io.Discard, d) }); err != nil {
		return "", err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return Digest(fmt.Sprintf("%x", d.hash.Sum(nil))), nil
}
