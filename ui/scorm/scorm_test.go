package scorm

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io/fs"
	"strings"
	"testing"
	"time"
)

// system keeps what is committed, as a learning management system does.
type system struct {
	pending, kept map[string]string
	finishes      int
	offline       bool
}

func newSystem(kept map[string]string) *system {
	return &system{pending: map[string]string{}, kept: kept}
}

func (s *system) call(method string, args ...string) string {
	switch method {
	case "LMSGetValue":
		return s.kept[args[0]]
	case "LMSSetValue":
		s.pending[args[0]] = args[1]
	case "LMSCommit":
		if s.offline {
			return "false"
		}
		for element, value := range s.pending {
			s.kept[element] = value
		}
	case "LMSFinish":
		s.finishes++
	case "LMSGetLastError":
		return "101"
	}
	return "true"
}

func launch(t *testing.T, lms *system) *Session {
	t.Helper()
	session, err := Start(lms.call)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func TestStatusAndScoreFollowTheSteps(t *testing.T) {
	for _, c := range []struct {
		passMark         string
		finished, solved int
		want             string
	}{
		{"", 2, 2, "incomplete 66.7"}, {"", 3, 1, "completed 33.3"},
		{"60", 2, 1, "incomplete "}, {"60", 3, 1, "failed 33.3"}, {"60", 3, 2, "passed 66.7"},
	} {
		lms := newSystem(map[string]string{"cmi.core.lesson_status": "not attempted", "cmi.student_data.mastery_score": c.passMark})
		if err := launch(t, lms).Report(Standing{Finished: c.finished, Solved: c.solved, Steps: 3}, 0); err != nil {
			t.Fatal(err)
		}
		if got := lms.kept["cmi.core.lesson_status"] + " " + lms.kept["cmi.core.score.raw"]; got != c.want {
			t.Errorf("%+v gave %q", c, got)
		}
	}
}

func TestALaunchResumesTheLast(t *testing.T) {
	lms := newSystem(map[string]string{})
	first := launch(t, lms)
	if lms.kept["cmi.core.lesson_status"] != "incomplete" || lms.kept["cmi.core.exit"] != "suspend" {
		t.Errorf("the launch left %v", lms.kept)
	}
	full := strings.Repeat("p", MaxSuspendData)
	if err := first.Report(Standing{1, 1, 1, "keys", full}, 3723*time.Second); err != nil {
		t.Fatal(err)
	}
	if first.Report(Standing{Progress: full + "p"}, 0) == nil {
		t.Error("too much suspend data was sent")
	}
	first.Finish()
	first.Finish()
	second := launch(t, lms)
	if second.Location != "keys" || second.Progress != full || lms.finishes != 1 ||
		lms.kept["cmi.core.lesson_status"] != "completed" || lms.kept["cmi.core.session_time"] != "0001:02:03" {
		t.Errorf("after %d finishes the system has %.30v", lms.finishes, lms.kept)
	}
	if lms.offline = true; second.Report(Standing{}, 0) == nil {
		t.Error("a failed commit went unreported")
	}
}

func TestTheZipHasAWellFormedManifestAtItsRoot(t *testing.T) {
	packed, err := Zip("Kafka & <ёж>\x00", 70, []byte("page"))
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	source, _ := fs.ReadFile(archive, "imsmanifest.xml")
	var read struct {
		Title    string `xml:"organizations>organization>item>title"`
		PassMark int    `xml:"organizations>organization>item>masteryscore"`
		Resource struct {
			Kind string `xml:"http://www.adlnet.org/xsd/adlcp_rootv1p2 scormtype,attr"`
			File string `xml:"href,attr"`
		} `xml:"resources>resource"`
	}
	if err := xml.Unmarshal(source, &read); err != nil {
		t.Fatal(err)
	}
	page, err := fs.ReadFile(archive, read.Resource.File)
	if read.Title != "Kafka & <ёж> " || read.PassMark != 70 || read.Resource.Kind != "sco" || string(page) != "page" || err != nil {
		t.Errorf("read %+v and %q, %v", read, page, err)
	}
	if bytes.Contains(manifest("x", 0), []byte("mastery")) {
		t.Error("a pass mark that nobody asked for")
	}
}
