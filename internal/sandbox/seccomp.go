package sandbox

import (
	"encoding/binary"
	"fmt"
)

// calls are the numbers that Linux gives a processor and its system calls. The two key calls follow add_key.
type calls struct{ arch, socket, socketpair, addKey uint32 }

var callsByArch = map[string]calls{
	"amd64":   {0xc000003e, 41, 53, 248},
	"arm64":   {0xc00000b7, 198, 199, 217},
	"riscv64": {0xc00000f3, 198, 199, 217},
	"loong64": {0xc0000102, 198, 199, 217},
}

// socketFilter is the seccomp program that bubblewrap loads. A read-only mount does not stop a connection to a socket
// file, and a shared network has the host's abstract sockets. So only internet and netlink sockets can be made, and
// connected pairs. io_uring, which could make others, and the kernel's keyring are refused too.
func socketFilter(goarch string) ([]byte, error) {
	c, known := callsByArch[goarch]
	if !known {
		return nil, fmt.Errorf("sockets cannot be confined on %s processors", goarch)
	}
	type instruction struct {
		Code        uint16
		Then, Other uint8 // how many instructions a test skips
		Value       uint32
	}
	const (
		load, and, equal, atLeast, answer    = 0x20, 0x54, 0x15, 0x35, 0x06
		number, arch, firstArg, secondArg    = 0, 4, 16, 24
		allow, noSuchCall, noSuchFamily      = 0x7fff0000, 0x50000 | 38, 0x50000 | 97
		x32Calls, ioURingSetup               = 0x40000000, 425
		inet, inet6, netlink, stream, packet = 2, 10, 16, 1, 5
	)
	var program []instruction
	do := func(code uint16, value uint32) { program = append(program, instruction{Code: code, Value: value}) }
	answerIf := func(test uint16, value, result uint32) {
		program = append(program, instruction{test, 0, 1, value})
		do(answer, result)
	}
	// only allows a call when the masked argument is one of the values.
	only := func(call, argument, mask uint32, values ...uint32) {
		program = append(program, instruction{equal, 0, uint8(2*len(values) + 3), call})
		do(load, argument)
		do(and, mask)
		for _, value := range values {
			answerIf(equal, value, allow)
		}
		do(answer, noSuchFamily)
	}
	do(load, arch)
	program = append(program, instruction{equal, 1, 0, c.arch})
	do(answer, noSuchCall)
	do(load, number)
	answerIf(atLeast, x32Calls, noSuchCall)
	for _, call := range []uint32{ioURingSetup, c.addKey, c.addKey + 1, c.addKey + 2} {
		answerIf(equal, call, noSuchCall)
	}
	only(c.socket, firstArg, 0xffffffff, inet, inet6, netlink)
	only(c.socketpair, secondArg, 0xf, stream, packet) // one of a datagram pair could send to any path
	do(answer, allow)
	return binary.Append(nil, binary.LittleEndian, program)
}
