package ui

import "slices"

// Part names a panel or a family of controls, so that a lesson or an embed can show only what it needs.
type Part string

// The panels.
const (
	headerPanel    Part = "header"
	producersPanel Part = "producers"
	topicsPanel    Part = "topics"
	groupsPanel    Part = "groups"
	brokersPanel   Part = "brokers"
	timePanel      Part = "time"
	terminalPanel  Part = "terminal"
	factsPanel     Part = "what-happened"
	chartsPanel    Part = "charts"
	recordsPanel   Part = "records"
	comparePanel   Part = "compare"
)

// The controls.
const (
	sendControl         Part = "send"
	streamControl       Part = "stream"
	csvControl          Part = "csv"
	transactionsControl Part = "transactions"
	addProducerControl  Part = "add-producer"
	addTopicControl     Part = "add-topic"
	addPartitionControl Part = "add-partition"
	addConsumerControl  Part = "add-consumer"
	addGroupControl     Part = "add-group"
	addBrokerControl    Part = "add-broker"
	settingsControl     Part = "settings"
	// lifeControl stops, crashes, hangs and restarts clients and brokers.
	lifeControl   Part = "stop-and-crash"
	removeControl Part = "remove"
	// offsetsControl polls, commits, seeks and resets offsets.
	offsetsControl Part = "offsets"
	keysControl    Part = "keys"
	// replicasControl shows replicas, elects leaders and moves partitions.
	replicasControl Part = "replicas"
	networkControl  Part = "network"
	speedControl    Part = "speed"
	skipControl     Part = "skip"
	codeControl     Part = "code"
	// rewindControl is the slider, step back, undo, redo and the links of "What happened".
	rewindControl Part = "rewind"
)

// The details, which only a lesson leaves out.
const (
	segmentsDetail  Part = "segments"
	placementDetail Part = "placement"
	// smallPrint is what plain cards leave out: settings, states, timers and counters that stand at zero.
	smallPrint Part = "small-print"
)

var (
	allPanels = []Part{
		headerPanel, producersPanel, topicsPanel, groupsPanel, brokersPanel, timePanel, terminalPanel, factsPanel,
		chartsPanel, recordsPanel, comparePanel,
	}
	allControls = []Part{
		sendControl, streamControl, csvControl, transactionsControl, addProducerControl, addTopicControl,
		addPartitionControl, addConsumerControl, addGroupControl, addBrokerControl, settingsControl, lifeControl,
		removeControl, offsetsControl, keysControl, replicasControl, networkControl, speedControl, skipControl,
		rewindControl, codeControl,
	}
)

// visibility holds the parts that are hidden. Its zero value shows everything.
type visibility map[Part]bool

// showOnly hides the panels and the controls that are not named. A nil list hides none of its kind.
func (a *App) showOnly(panels, controls []Part) {
	a.hidden = visibility{}
	a.hidden.keep(panels, allPanels)
	a.hidden.keep(controls, allControls)
	a.stale = true
}

func (v visibility) keep(wanted, all []Part) {
	for _, part := range all {
		v[part] = wanted != nil && !slices.Contains(wanted, part)
	}
}

func (a *App) shows(part Part) bool { return !a.hidden[part] && !a.address.hides(part) }
