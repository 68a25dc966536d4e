package node

// Connected reports whether a caller still waits for its answer, which a real server knows from its socket.
func (c Context) Connected(caller Caller) bool {
	_, awaited := c.calls[caller.Call]
	return awaited
}
