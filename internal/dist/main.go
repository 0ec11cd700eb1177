// Command dist builds the release archives, each with a static binary, the docs,
// shell completions and a manual page. It is run from the top of the module.
package main

import (
	"archive/tar"
	"archive/zip"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/process"
)

const program = "./cmd/lratify"

func main() {
	log.SetFlags(0)
	dir := flag.String("o", "dist", "the folder for the archives")
	targets := flag.String("targets", "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64", "systems and architectures")
	flag.Parse()
	if err := run(*dir, strings.Fields(*targets)); err != nil {
		log.Fatal(err)
	}
}

func run(dir string, targets []string) error {
	files, err := commonFiles()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, target := range targets {
		system, architecture, _ := strings.Cut(target, "/")
		archive, err := build(dir, system, architecture, files)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		fmt.Println(archive)
	}
	return nil
}

// commonFiles returns what every archive holds, by path.
func commonFiles() (map[string][]byte, error) {
	files := map[string][]byte{}
	for path, args := range map[string]string{
		"man/lratify.1":            "man",
		"completions/lratify.bash": "completion bash",
		"completions/_lratify":     "completion zsh",
		"completions/lratify.fish": "completion fish",
		"completions/lratify.ps1":  "completion powershell",
	} {
		var err error
		if files[path], err = process.Go(context.Background(), ".", nil, append([]string{"run", program}, strings.Fields(args)...)...); err != nil {
			return nil, err
		}
	}
	for _, root := range []string{"README.md", "CHANGELOG.md", "LICENSE", "docs", "examples"} {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[path], err = os.ReadFile(path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func build(dir, system, architecture string, files map[string][]byte) (archive string, err error) {
	stage, err := os.MkdirTemp("", "lratify-dist-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(stage)
	name := "lratify-" + system + "-" + architecture
	for path, contents := range files {
		path = filepath.Join(stage, name, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, contents, 0o644)); err != nil {
			return "", err
		}
	}
	env := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + architecture}
	if _, err := process.Go(context.Background(), ".", env, "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(stage, name)+"/", program); err != nil {
		return "", err
	}
	suffix, pack := ".tar.gz", writeTar
	if system == "windows" {
		suffix, pack = ".zip", writeZip
	}
	archive = filepath.Join(dir, name+suffix)
	return archive, output.Write(context.Background(), false, output.File{Path: archive, Write: func(w io.Writer) error { return pack(w, os.DirFS(stage)) }})
}

func writeTar(w io.Writer, files fs.FS) error {
	archive := tar.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}

func writeZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
