package hostapi

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

var verdicts = map[string]string{
	`{"kafkaSandbox":1,"type":"hello"}`:                                       "",
	`{"kafkaSandbox":1,"type":"run","id":7,"script":"echo hi"}`:               "",
	`{"kafkaSandbox":1,"type":"get-state","id":"a"}`:                          "",
	`{"kafkaSandbox":1,"type":"set-state","state":{"save":"x","lesson":"y"}}`: "",
	`"slide:start"`:                                                "foreign",
	`{"subject":"lti.capabilities"}`:                               "foreign",
	`{"KAFKASANDBOX":1,"type":"hello"}`:                            "foreign",
	`{"kafkaSandbox":2,"type":"hello"}`:                            "speaks version 1",
	`{"kafkaSandbox":"1","type":"hello"}`:                          "speaks version 1",
	`{"kafkaSandbox":1}`:                                           "type must be a string",
	`{"kafkaSandbox":1,"type":"eval"}`:                             "type must be hello",
	`{"kafkaSandbox":1,"type":"hello","id":{}}`:                    "id must be",
	`{"kafkaSandbox":1,"type":"hello","":1}`:                       "unknown property",
	`{"kafkaSandbox":1,"type":"run"}`:                              "script must be a string",
	`{"kafkaSandbox":1,"type":"run","script":null}`:                "script must be a string",
	`{"kafkaSandbox":1,"type":"run","source":"x"}`:                 `unknown property "source"`,
	`{"kafkaSandbox":1,"type":"set-state","state":"x"}`:            "state must be an object",
	`{"kafkaSandbox":1,"type":"set-state","state":null}`:           "state must be an object",
	`{"kafkaSandbox":1,"type":"set-state","state":{"save":1}}`:     "save must be a string",
	`{"kafkaSandbox":1,"type":"set-state","state":{"storage":""}}`: `unknown property "storage"`,
}

func TestOnlyWellShapedRequestsPass(t *testing.T) {
	for message, want := range verdicts {
		_, err := Parse(message)
		switch {
		case want == "" && err == nil, want == "foreign" && errors.Is(err, ErrForeign):
		case want == "" || err == nil || !strings.Contains(err.Error(), want):
			t.Errorf("%s gave %v, want %q", message, err, want)
		}
	}
}

func TestTheLongestMessagePasses(t *testing.T) {
	const message = `{"kafkaSandbox":1,"type":"hello"}`
	longest := message + strings.Repeat(" ", MaxBytes-len(message))
	if _, err := Parse(longest); err != nil {
		t.Error(err)
	}
	if _, err := Parse(longest + " "); err == nil || !strings.Contains(err.Error(), "64 MB") {
		t.Errorf("one byte more gave %v", err)
	}
}

// These are version 1 of the protocol, which courses rely on.
func TestMessagesKeepTheirShape(t *testing.T) {
	request, _ := Parse(`{"kafkaSandbox":1,"type":"hello","id":"a"}`)
	for got, want := range map[string]string{
		Request{}.Ready(nil):              `{"kafkaSandbox":1,"type":"ready","problems":[]}`,
		request.Result(false, "no\n"):     `{"kafkaSandbox":1,"type":"result","id":"a","ok":false,"output":"no\n"}`,
		request.Stated(State{Save: "s"}):  `{"kafkaSandbox":1,"type":"state","id":"a","state":{"save":"s"}}`,
		request.Done():                    `{"kafkaSandbox":1,"type":"done","id":"a"}`,
		request.Refused(errors.New("no")): `{"kafkaSandbox":1,"type":"error","id":"a","code":"bad-state","message":"no"}`,
		Resize(9)[0]:                      `{"kafkaSandbox":1,"type":"resize","height":9}`,

		Learning{Lesson: "k", Solved: 2, Steps: 3}.Event("lesson-completed"): `{"kafkaSandbox":1,"type":"lesson-completed","lesson":"k","solved":2,"steps":3,"score":66}`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for message := range verdicts {
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		request, err := Parse(message)
		if errors.Is(err, ErrForeign) {
			return
		}
		answer := request.Done()
		if _, refused := errors.AsType[*Refusal](err); refused {
			answer = request.Refused(err)
		} else if _, known := argument[request.Type]; err != nil || !known {
			t.Fatalf("gave type %q and error %v", request.Type, err)
		}
		if !json.Valid([]byte(answer)) {
			t.Fatalf("the answer %q is not JSON", answer)
		}
	})
}
