package command

import "strings"

// Input is a command's standard input: a file, a here-document, a pipe, or lines typed at the terminal.
type Input struct {
	// Typed is set when the lines come from the terminal, until Ctrl-D.
	Typed bool

	chunks []string
	size   int
	closed bool
	asked  bool
}

// Add appends text.
func (in *Input) Add(more string) {
	if more != "" {
		in.chunks = append(in.chunks, more)
		in.size += len(more)
	}
}

// Close says that nothing more will be added.
func (in *Input) Close() { in.closed = true }

// Unread is how many bytes wait to be read.
func (in *Input) Unread() int { return in.size }

// WantsTyping reports that the command has tried to read from the terminal, so that what is typed is meant for it.
func (in *Input) WantsTyping() bool { return in.Typed && in.asked && !in.closed }

// Ended reports that everything has been read and no more will come.
func (in *Input) Ended() bool { return in.closed && in.size == 0 }

// ReadLine returns the next line without its \n or \r\n, or false if no whole line is there yet.
func (in *Input) ReadLine() (string, bool) {
	in.asked = true
	length := 0
	for _, chunk := range in.chunks {
		if end := strings.IndexByte(chunk, '\n'); end >= 0 {
			return strings.TrimSuffix(in.take(length + end + 1)[:length+end], "\r"), true
		}
		length += len(chunk)
	}
	if in.closed && length > 0 {
		return strings.TrimSuffix(in.take(length), "\r"), true
	}
	return "", false
}

// ReadAvailable returns all that has arrived.
func (in *Input) ReadAvailable() string {
	in.asked = true
	return in.take(in.size)
}

// ReadAll returns everything once no more will come, and false until then.
func (in *Input) ReadAll() (string, bool) {
	if in.asked = true; !in.closed {
		return "", false
	}
	return in.take(in.size), true
}

func (in *Input) take(length int) string {
	in.size -= length
	if len(in.chunks) > 0 && length < len(in.chunks[0]) {
		taken := in.chunks[0][:length]
		in.chunks[0] = in.chunks[0][length:]
		return taken
	}
	whole := 0
	for whole < len(in.chunks) && len(in.chunks[whole]) <= length {
		length -= len(in.chunks[whole])
		whole++
	}
	taken := strings.Join(in.chunks[:whole], "")
	in.chunks = in.chunks[whole:]
	if length > 0 {
		taken += in.chunks[0][:length]
		in.chunks[0] = in.chunks[0][length:]
	}
	return taken
}
