//go:build hosts

package hosts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kafkasandbox/build/browser"
	"kafkasandbox/build/site/bundle"
)

func TestMain(m *testing.M) {
	defer browser.Close()
	m.Run()
}

// installed gives the path of something that make test-hosts has installed.
func installed(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", "cache", "hosts", name))
	if err == nil {
		_, err = os.Stat(path)
	}
	must(t, err)
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

// release puts the files of a release in a folder.
func release(t *testing.T, folder string) {
	t.Helper()
	must(t, bundle.Release(folder, []byte(read(t, browser.Sandbox(t)))))
}

// openHost opens a page of a site, which may ask that site for its own scripts and styles.
func openHost(t *testing.T, site *browser.Site, name string) *browser.Page {
	t.Helper()
	page := browser.Open(t, browser.Options{URL: site.URL + name, Starting: true, Prepare: browser.ListenScript})
	t.Cleanup(func() {
		for fault := range strings.Lines(page.TakeFaults()) {
			if !strings.HasPrefix(fault, "request: "+site.URL) {
				t.Error(fault)
			}
		}
	})
	return page
}
