package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"kafkasandbox/build/site/bundle"
)

// release writes the files of a release to build/dist/site, for a static host, and the same as a zip beside it.
func release(page []byte) error {
	root, err := bundle.Root()
	if err != nil {
		return err
	}
	site := filepath.Join(root, "build", "dist", "site")
	if err := bundle.Release(site, page); err != nil {
		return err
	}
	if err := writeZip(filepath.Join(root, "build", "dist", "kafka-sandbox.zip"), os.DirFS(site)); err != nil {
		return err
	}
	fmt.Print("build/dist/site/\nbuild/dist/kafka-sandbox.zip\n")
	return nil
}

func writeZip(path string, files fs.FS) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return errors.Join(archive.AddFS(files), archive.Close(), file.Close())
}
