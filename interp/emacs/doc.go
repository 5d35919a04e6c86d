// Package emacs runs a subject in long-lived Emacs workers, through an embedded Elisp adapter.
// They are batch processes, except that a live model's run in pseudo-terminals.
//
// # The protocol
//
// A request is one line of ASCII on standard input: Lisp data that Go has printed, with every string escaped.
// It is read as data, and its verbs are looked up in a table. The answer is one line on standard output that
// starts with a random marker, from FZFA_TRACE_MARKER. Anything else on either output counts as printed by the subject.
// A worker that cannot go on answers ?(:prompt TEXT :backtrace TEXT) or ?(:file FILE :error TEXT), and ends.
//
//	(hello (NEED...))
//		(:emacs VERSION :missing (NEED...) :unfit (NAME...) :fields (...) :verbs (...)), or uncompiled if the cache must be filled first
//	(replay MODEL PINS DEFECT DEFINITION (ACTION...)...)
//		((FROM CANDIDATE...) (TRIGGERED ENTRY...)...), with a history for each trace; or a string that says why not
//
// A need is a function's name, or KIND:NAME for a program, library, module or variable. PINS is t if the private
// fields are wanted. DEFECT names a function that changes the subject, and DEFINITION is the source of a mutant; both
// are strings, and may be empty. A DEFINITION that starts with :compile is byte-compiled. If it has probes, TRIGGERED
// lists those that ran. An action is one of these:
//
//	(ID VERB ARG...)                         a step; a label is the ID of the step that it names
//	(:trap N SEAM (ACTION...) [error|quit])  in the N-th call to SEAM from now, run the actions, then signal
//	(:call FUNCTION)                         call a driver between steps, to undo a known gap or to choose the scripted scorer
//
// An entry is one of these:
//
//	ID                    that step begins
//	(EVENT VALUE...)      something crossed the boundary
//	(POSITION VALUE ...)  the innermost step ends, and these fields have changed; all start as nil
//	(skip ID)             that step found nothing to act on
//
// A property list with keyword keys is a record. A vector stands for a list of candidates:
//
//	([N] CANDIDATE...)  in a request, with N counting down from -1. The verb gets copies,
//	                    since a request spells each candidate once and then refers to it
//	[N]                 in an answer, a list that equals that one, text properties included
//	[POSITION...]       in an answer, candidates from a table that both sides keep. Each answer
//	                    opens with the table's entries from position FROM on
//
// This is a whole request:
//
//	(replay producer nil """" ((3 fetch "a") (4 deliver 3 ([-1] #0="alpha" #0#))))
package emacs
