//go:build js

// Command program runs the test page on the sandbox's own screen and host.
package main

import (
	"kafkasandbox/build/browser/testpage"
	"kafkasandbox/wasm/host"
	"kafkasandbox/wasm/screen"
)

func main() {
	var page screen.Screen
	page.Run(testpage.New(host.New(&page)))
}
