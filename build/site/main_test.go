package main

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAPageOverTheLimitIsRefused(t *testing.T) {
	if err := checkSize(5_000_000); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if err := checkSize(5_010_000); err == nil || !strings.Contains(err.Error(), "5.01 MB") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestTheServerOffersThePageAlone(t *testing.T) {
	handler := pageHandler([]byte("page"))
	for path, status := range map[string]int{"/": http.StatusOK, "/index.html": http.StatusOK, "/kafka-sandbox": http.StatusNotFound} {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
		if response.Code != status || status == http.StatusOK && response.Body.String() != "page" {
			t.Errorf("%s gave %d %q, want status %d", path, response.Code, response.Body, status)
		}
	}
}

func TestTheServerStaysOnLoopbackWhenItsPortIsTaken(t *testing.T) {
	port := 0
	for range 2 {
		listener, err := listen(port)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = listener.Close() })
		address := listener.Addr().(*net.TCPAddr)
		if !address.IP.IsLoopback() || address.Port == port {
			t.Errorf("asked for port %d and got %v", port, address)
		}
		port = address.Port
	}
}
