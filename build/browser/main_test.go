package browser_test

import (
	"testing"

	"kafkasandbox/build/browser"
)

func TestMain(m *testing.M) {
	defer browser.Close()
	m.Run()
}
