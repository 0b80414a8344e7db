package judge

import (
	"sync"

	"github.com/hooktui/hooktui/replay"
)

// Once puts each question to a judge once, and gives the same verdict whenever it comes up again. So two versions of a
// hook that send the same prompt cost one call, and cannot differ by the model's chance.
func Once(j replay.Judge) replay.Judge { return &once{judge: j} }

type once struct {
	judge    replay.Judge
	verdicts sync.Map // by digest
}

func (o *once) Judge(q replay.Inquiry) (string, error) {
	if reply, ok := o.verdicts.Load(q.Digest()); ok {
		return reply.(string), nil
	}
	reply, err := o.judge.Judge(q)
	if _, invalid := q.Parse(reply); err == nil && invalid == nil {
		o.verdicts.Store(q.Digest(), reply)
	}
	return reply, err
}
