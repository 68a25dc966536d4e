// Command site writes the page and the native command to build/dist, or serves the page on loopback.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"kafkasandbox/build/site/bundle"
)

// largestPage is what a classroom's shared line can still fetch for everyone at the start of a lesson.
const largestPage = 5_000_000

func main() {
	log.SetFlags(0)
	fast := flag.Bool("fast", false, "compress lightly and skip the size limit, for development")
	serve := flag.Bool("serve", false, "serve the page on loopback after building")
	dist := flag.Bool("dist", false, "also write the files of a release, and their zip")
	port := flag.Int("port", 8080, "the port to serve on; a free one is taken if it is in use")
	flag.Parse()

	page, err := build(*fast)
	if err == nil && *dist {
		err = release(page)
	}
	if err == nil && *serve {
		err = servePage(page, *port)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func build(fast bool) ([]byte, error) {
	root, err := bundle.Root()
	if err != nil {
		return nil, err
	}
	page, err := bundle.Page(bundle.Options{Fast: fast})
	if err != nil {
		return nil, err
	}
	if !fast {
		if err := checkSize(len(page)); err != nil {
			return nil, err
		}
	}
	dist := filepath.Join(root, "build", "dist")
	if err := os.MkdirAll(dist, 0o755); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dist, "index.html"), page, 0o644); err != nil {
		return nil, err
	}
	fmt.Printf("build/dist/index.html  %s\n", megabytes(len(page)))
	native, err := bundle.Native(dist)
	if err != nil {
		return nil, err
	}
	fmt.Printf("build/dist/%s\n", filepath.Base(native))
	return page, nil
}

func checkSize(size int) error {
	if size > largestPage {
		return fmt.Errorf("the page would be %s, and the limit is %s", megabytes(size), megabytes(largestPage))
	}
	return nil
}

func megabytes(size int) string { return fmt.Sprintf("%.2f MB", float64(size)/1e6) }

func servePage(page []byte, port int) error {
	listener, err := listen(port)
	if err != nil {
		return err
	}
	fmt.Printf("Kafka Sandbox is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())
	server := http.Server{Handler: pageHandler(page), ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(listener)
}

func listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		log.Printf("%v; taking a free port", err)
		return net.Listen("tcp", "127.0.0.1:0")
	}
	return listener, nil
}

// pageHandler serves the page and no other file.
func pageHandler(page []byte) http.Handler {
	send := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeContent(w, r, "index.html", time.Time{}, bytes.NewReader(page))
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", send)
	mux.HandleFunc("GET /index.html", send)
	return mux
}
