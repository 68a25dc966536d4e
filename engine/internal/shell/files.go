package shell

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/datafile"
	"kafkasandbox/engine/text"
)

const longestFileName = 255

// File is a file in the sandbox's memory.
type File struct {
	name    string
	content rope
}

// Borrowed is a file of the folder, as it was when it was first read.
type Borrowed struct{ Name, Content string }

// FileInfo describes a file.
type FileInfo struct {
	Name string
	Size int
}

// Files lists the files in memory by name.
func (s *State) Files() []FileInfo {
	infos := []FileInfo{{Name: datafile.SampleName, Size: len(datafile.Sample())}}
	for _, file := range s.files {
		infos = append(infos, FileInfo{Name: file.name, Size: file.content.size})
	}
	slices.SortFunc(infos, func(a, b FileInfo) int { return strings.Compare(a.Name, b.Name) })
	return infos
}

// FileNames lists the names of the files in memory.
func (s *State) FileNames() []string {
	var names []string
	for _, info := range s.Files() {
		names = append(names, info.Name)
	}
	return names
}

func (s *State) file(name string) *File {
	name = path.Clean(name)
	for _, file := range s.files {
		if file.name == name {
			return file
		}
	}
	return nil
}

// ReadFile looks in memory first, and then in the folder.
func (s *Shell) ReadFile(name string) (string, error) {
	if file := s.file(name); file != nil {
		return file.content.String(), nil
	}
	if s.outer != nil {
		return s.outer.ReadFile(name)
	}
	clean := path.Clean(name)
	if clean == datafile.SampleName {
		return datafile.Sample(), nil
	}
	if index := slices.IndexFunc(s.Borrowed, func(b Borrowed) bool { return b.Name == clean }); index >= 0 {
		return s.Borrowed[index].Content, nil
	}
	if s.Folder != nil {
		if info, err := fs.Stat(s.Folder, clean); err == nil && info.Mode().IsRegular() {
			return s.borrow(clean, info.Size())
		}
	}
	if !fs.ValidPath(clean) {
		return "", text.M("file.outside", text.S("name", name))
	}
	return "", text.Suggest(text.M("file.missing", text.S("name", name)), name, s.FileNames())
}

func (s *Shell) borrow(name string, size int64) (string, error) {
	if size > MaxFileBytes {
		return "", filesTooLarge(name)
	}
	content, err := fs.ReadFile(s.Folder, name)
	if err != nil {
		return "", err
	}
	s.Borrowed = append(s.Borrowed, Borrowed{Name: name, Content: string(content)})
	return s.Borrowed[len(s.Borrowed)-1].Content, nil
}

// AddFile stores a file, replacing any of that name.
func (s *State) AddFile(name, content string) error {
	replaced := 0
	if old := s.file(name); old != nil {
		replaced = old.content.size
	}
	if s.FileBytes()-replaced+len(content) > MaxFileBytes {
		return filesTooLarge(name)
	}
	if err := s.openFile(name, false); err != nil {
		return err
	}
	return s.appendFile(name, content)
}

// openFile creates a file if it is missing, and empties it unless it is to be kept.
func (s *State) openFile(name string, keep bool) error {
	switch file := s.file(name); {
	case file != nil && !keep:
		file.content = rope{}
	case file != nil:
	case path.Clean(name) == datafile.SampleName:
		return text.M("file.read-only", text.S("name", name))
	case path.Clean(name) == "." || len(name) > longestFileName || strings.ContainsAny(name, "\n\x00"):
		return text.M("file.bad-name", text.N("limit", longestFileName))
	case len(s.files) >= MaxFiles:
		return text.M("file.too-many", text.N("limit", MaxFiles))
	default:
		s.files = append(s.files, &File{name: path.Clean(name)})
	}
	return nil
}

// appendFile drops what is written to a file that was never opened, because its command line was refused.
func (s *State) appendFile(name, more string) error {
	if s.FileBytes()+len(more) > MaxFileBytes {
		return filesTooLarge(name)
	}
	if file := s.file(name); file != nil {
		file.content.add(more)
	}
	return nil
}

// FileBytes is what the files in memory hold together.
func (s *State) FileBytes() (total int) {
	for _, file := range s.files {
		total += file.content.size
	}
	return total
}

func filesTooLarge(name string) error {
	return text.M("file.too-large", text.S("name", name), text.N("limit", MaxFileBytes>>20))
}
