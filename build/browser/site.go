package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// PageStart begins a test's own HTML page. Without the icon, the browser would ask the site for one.
const PageStart = `<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,">`

// Site is a folder that is served over plain HTTP on loopback, under a sub-path. Each has an origin of its own.
type Site struct {
	t      T
	Folder string
	// URL is the folder's address, with a slash at the end.
	URL string
	// Policy is sent as the Content-Security-Policy of every file.
	Policy string

	lock      sync.Mutex
	requested []string
}

// NewSite serves an empty folder until the test ends.
func NewSite(t T) *Site {
	t.Helper()
	folder, err := newFolder()
	if err != nil {
		t.Fatalf("%v", err)
	}
	const subPath = "/some/course"
	site := &Site{t: t, Folder: folder}
	files := http.StripPrefix(subPath, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		site.lock.Lock()
		site.requested = append(site.requested, r.URL.Path[1:])
		site.lock.Unlock()
		if site.Policy != "" {
			w.Header().Set("Content-Security-Policy", site.Policy)
		}
		// Unlike http.FileServer, static hosts do not redirect index.html to its folder.
		name := r.URL.Path
		if filepath.Base(name) == "index.html" {
			r.URL.Path = name[:len(name)-len("index.html")]
		}
		http.FileServer(http.Dir(folder)).ServeHTTP(w, r)
	}))
	server := httptest.NewServer(files)
	t.Cleanup(server.Close)
	site.URL = server.URL + subPath + "/"
	return site
}

// Put writes a file, and gives its address.
func (s *Site) Put(name, content string) string {
	s.t.Helper()
	path := filepath.Join(s.Folder, name)
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = os.WriteFile(path, []byte(content), 0o644)
	}
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	return s.URL + name
}

// Copy is Put for the content of another file.
func (s *Site) Copy(name, from string) string {
	s.t.Helper()
	content, err := os.ReadFile(from)
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	return s.Put(name, string(content))
}

// Requested lists the files that have been asked for, each once and in order of name.
func (s *Site) Requested() []string {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(s.requested)))
}
