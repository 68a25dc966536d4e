package ui

import (
	"cmp"

	"kafkasandbox/engine/course"
	"kafkasandbox/engine/text"
	"kafkasandbox/ui/pack"
	"kafkasandbox/ui/scorm"
)

// What a packed page does with its pack. packing.go makes one.

func (a *App) pageTitle() string { return cmp.Or(a.packed.Title, a.t("page.title")) }

// readPack comes before anything is read from storage, which a learning platform's page leaves alone: the next
// learner at the same computer must not be credited with it.
func (a *App) readPack() (err error) {
	if a.packed, err = pack.Parse(a.host.SourceText(pack.ElementID)); err != nil {
		return err
	}
	var entries []course.Entry
	for _, packed := range a.packed.Lessons {
		entry, found := course.Find(packed.Name)
		if packed.Source != "" || !found {
			if entry, err = course.Own(packed.Name, packed.Source); err != nil {
				return err
			}
		}
		entries = append(entries, entry)
	}
	a.setCourse(entries)
	if !a.packed.SCORM {
		return nil
	}
	api := a.host.LMS()
	if api == nil {
		return text.M("platform.none")
	}
	a.host = &ownStorage{Host: a.host, memory: map[string]string{}}
	if a.platform, err = scorm.Start(api); a.platform != nil {
		a.host.OnLeave(a.leavePlatform)
		err = cmp.Or(err, a.mergeCompactProgress(a.platform.Progress))
	}
	return when[error](err != nil, platformProblem(err))
}

// openPackedLessons shows what the teacher packed, unless the address asks for something else.
func (a *App) openPackedLessons() {
	entries := a.lessons.packed
	if len(entries) == 0 || a.address.opens.name != "" {
		return
	}
	for _, entry := range entries {
		if len(entries) == 1 || a.platform != nil && a.platform.Location == entry.ID {
			a.openEntry(entry)
			return
		}
	}
	a.openCourseMap()
}

func platformProblem(err error) text.Message {
	if err == nil {
		return text.Message{}
	}
	return text.M("platform.failed", text.Sub("cause", text.Of(err)))
}

func (a *App) reportToPlatform() {
	if a.platform == nil {
		return
	}
	standing := scorm.Standing{Location: a.lessons.entry.ID, Progress: a.compactProgress()}
	standing.Finished, standing.Solved, standing.Steps = a.courseScore()
	if err := a.platform.Report(standing, a.uptime); err != nil {
		a.address.problems, a.stale = []text.Message{platformProblem(err)}, true
	}
}

func (a *App) leavePlatform(closing bool) {
	if a.reportToPlatform(); closing {
		a.platform.Finish()
	}
}
