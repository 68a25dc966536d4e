package browser_test

import (
	"fmt"
	"testing"

	"kafkasandbox/build/browser"
)

func TestMain(m *testing.M) {
	defer browser.Close()
	m.Run()
	fmt.Print(browser.Skipped())
}
