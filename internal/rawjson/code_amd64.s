#include "textflag.h"

// FILL sets each byte of x to ch.
#define FILL(ch, x) MOVQ $(ch*0x0101010101010101), AX; MOVQ AX, x; PUNPCKLQDQ x, x

// EQUAL sets a bit of r for each byte of X0 that x has too.
#define EQUAL(x, r) MOVO X0, X1; PCMPEQB x, X1; PMOVMSKB X1, r

// func codeEnd(b []byte, i int) int
TEXT ·codeEnd(SB), NOSPLIT, $0-40
	MOVQ b_base+0(FP), SI
	MOVQ b_len+8(FP), R8
	MOVQ i+24(FP), DI
	SUBQ $16, R8   // the last place at which a block can start
	XORL DX, DX    // 1 if the block before ended in a backslash
	FILL(0x22, X2) // quote
	FILL(0x5c, X3) // backslash
	FILL(0x6e, X4) // n
	FILL(0x74, X5) // t
	FILL(0x1f, X6) // the last control character

block:
	CMPQ   DI, R8
	JGT    end
	MOVOU  (SI)(DI*1), X0
	EQUAL(X3, AX)
	LEAL   (DX)(AX*2), DX // the escaped bytes
	EQUAL(X2, BX)
	EQUAL(X4, CX)
	EQUAL(X5, AX)
	ORL    AX, CX
	ORL    BX, CX
	NOTL   CX             // the bytes of other escapes
	MOVO   X0, X7
	PMINUB X6, X7
	EQUAL(X7, AX)
	ORL    AX, BX         // the bytes that are no text
	XORL   BX, CX
	ANDL   DX, CX
	XORL   BX, CX         // of CX where escaped, and elsewhere of BX
	ANDL   $0xffff, CX
	JNZ    hit
	SHRL   $16, DX
	ADDQ   $16, DI
	JMP    block

hit:
	BSFL CX, CX
	ADDQ CX, DI
	SHRL CX, DX
	ANDL $1, DX

end:
	SUBQ DX, DI // back to the backslash
	MOVQ DI, ret+32(FP)
	RET
