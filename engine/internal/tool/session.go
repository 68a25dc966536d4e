package tool

import (
	"errors"
	"fmt"

	"kafkasandbox/engine/internal/admin"
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// An admin tool is written as straight-line code, but a running command must be plain data. So its function is run
// again from the top whenever the answers it asked for have arrived: earlier calls are answered from memory, and what
// it has already printed is not printed twice. It must therefore depend on nothing but its session.
var adminTools = map[string]func(*session) error{
	topicsName: runTopics, groupsName: runGroups, configsName: runConfigs, getOffsetsName: runGetOffsets,
	deleteRecordsName: runDeleteRecords, leaderElectionName: runLeaderElection, reassignName: runReassign,
}

// adminRun is an admin tool that has not ended.
type adminRun struct {
	tool      string
	given     []command.Given
	startedAt sim.Time
	// files keeps what was read, since another terminal may overwrite a file meanwhile.
	files   map[string]string
	client  node.ID
	printed int
}

func startAdmin(tool string) starter {
	return func(ctx *command.Context, args *command.Args) (command.Running, error) {
		return &adminRun{tool: tool, given: args.Given, startedAt: ctx.World.Env.Now, files: map[string]string{}}, nil
	}
}

func (r *adminRun) Step(ctx *command.Context) (bool, error) {
	s := &session{options: options{&command.Args{Given: r.given}}, ctx: ctx, run: r, settings: admin.Defaults}
	if r.client != 0 {
		client := ctx.World.ClientAt(r.client).Process.(*admin.Client)
		if client.Busy() {
			return false, nil
		}
		s.results = client.Results
	}
	err := adminTools[r.tool](s)
	if s.waiting {
		// A call with nothing to send has ended already, and no event would announce that.
		return r.Step(ctx)
	}
	r.Interrupt(ctx)
	err = refuseUsage(ctx, r.tool, err)
	if !s.hint.IsZero() {
		ctx.Warn(s.hint)
	}
	return true, err
}

func (r *adminRun) Interrupt(ctx *command.Context) { ctx.World.Remove(r.client) }

// session is one pass through an admin tool's function.
type session struct {
	options
	ctx      *command.Context
	run      *adminRun
	settings admin.Settings
	// timeout, unless 0, applies to each call.
	timeout sim.Duration
	// hint is the sandbox's own advice, shown after Kafka's last word.
	hint    text.Message
	results []*admin.Result
	writes  int
	// waiting is set once the pass has reached a call with no answer yet. Whatever it does after that is dropped.
	waiting bool
}

var errWaiting = errors.New("the call has not been answered yet")

// askAll makes one call for each request, and returns errWaiting until all have ended.
func (s *session) askAll(name string, requests ...protocol.Message) ([]*admin.Result, error) {
	if s.waiting {
		return nil, errWaiting
	}
	if len(s.results) >= len(requests) {
		answered := s.results[:len(requests)]
		s.results = s.results[len(requests):]
		return answered, nil
	}
	if s.run.client == 0 {
		address, err := spawn(s.ctx, admin.New(s.settings))
		if err != nil {
			return nil, err
		}
		s.run.client = address
	}
	s.waiting = true
	calls := make([]admin.Call, len(requests))
	for i, request := range requests {
		calls[i] = admin.Call{Name: name, Request: request, Timeout: s.timeout}
	}
	s.ctx.World.ClientAt(s.run.client).Process.(*admin.Client).Submit(s.ctx.World.Env.As(s.run.client), calls)
	return nil, errWaiting
}

// ask makes a call that has one response.
func ask[R protocol.Message](s *session, name string, request protocol.Message) (response R, err error) {
	results, err := s.askAll(name, request)
	if err != nil {
		return response, err
	}
	return responseOf[R](results[0])
}

func responseOf[R protocol.Message](result *admin.Result) (response R, err error) {
	if !result.Timeout.IsZero() {
		return response, result.Timeout
	}
	return result.Responses[0].(R), nil
}

// isNew counts a write, and reports whether an earlier pass has not made it.
func (s *session) isNew() bool {
	if s.writes++; s.waiting || s.writes <= s.run.printed {
		return false
	}
	s.run.printed = s.writes
	return true
}

func (s *session) printf(format string, values ...any) {
	if s.isNew() {
		s.ctx.Printf(format, values...)
	}
}

func (s *session) println(line string) { s.printf("%s\n", line) }

func (s *session) errorln(line string) {
	if s.isNew() {
		s.ctx.Errorln(line)
	}
}

func (s *session) warn(message text.Message) {
	if s.isNew() {
		s.ctx.Warn(message)
	}
}

func (s *session) log(level, format string, values ...any) {
	s.errorln(logLine(s.ctx.World.Env.Now, level, fmt.Sprintf(format, values...)))
}

// fail ends the tool with status 1 after one of Kafka's exceptions, worded on standard error. Other errors, and nil,
// pass unchanged.
func (s *session) fail(err error, words func(protocol.Exception) string) error {
	exception, isKafkas := errors.AsType[protocol.Exception](err)
	if !isKafkas {
		return err
	}
	s.errorln(words(exception))
	s.explain(err)
	return command.Failed(exception)
}

// explain keeps the advice that comes with an error of the settings table.
func (s *session) explain(err error) {
	if hint := hintOf(err); !hint.IsZero() {
		s.hint = hint
	}
}

// suggest offers the nearest spelling of a name that does not exist.
func (s *session) suggest(typed string, valid []string) {
	if nearest := text.Nearest(typed, valid); nearest != "" && nearest != typed {
		s.hint = text.M("tool.did-you-mean", text.S("nearest", nearest))
	}
}

func (s *session) readFile(name string) (string, error) {
	if content, wasRead := s.run.files[name]; wasRead {
		return content, nil
	}
	content, err := s.ctx.ReadFile(name)
	if err != nil {
		s.hint = text.Of(err)
		return "", thrown("IOException", "Unable to read file %s", name)
	}
	s.run.files[name] = withoutByteOrderMark(content)
	return s.run.files[name], nil
}
