//go:build js

// Command wasm is the sandbox in a browser: package ui on a screen, with the browser as its host.
package main

import (
	"runtime"
	"runtime/debug"

	"kafkasandbox/ui"
	"kafkasandbox/wasm/host"
	"kafkasandbox/wasm/screen"
)

// Collecting garbage takes the page's only thread, so memory is spent on doing it seldom.
const (
	// ballastBytes are allocated and never touched. Without them a small world would be collected every few renders.
	ballastBytes  = 16 << 20
	growthPercent = 200
	// memoryGoal makes Go collect sooner than that once a full world nears WebAssembly's 4 GB.
	memoryGoal = 1536 << 20
)

func main() {
	debug.SetMemoryLimit(memoryGoal)
	debug.SetGCPercent(growthPercent)
	ballast := make([]byte, ballastBytes)
	defer runtime.KeepAlive(ballast)

	var page screen.Screen
	page.Run(ui.NewApp(host.New(&page)))
}
