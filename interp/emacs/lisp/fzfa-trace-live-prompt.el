;;; fzfa-trace-live-prompt.el --- Notice a prompt that no command asked for -*- lexical-binding: t; -*-

;;; Commentary:

;; In a terminal, prompts are what a trace is about.  But one that comes from a
;; hook, a timer or a completion table while a minibuffer is open takes the keys
;; that were meant for that minibuffer, and the trace would wait for ever.

;;; Code:

(require 'fzfa-trace-boot)

(defvar fzfa-trace-live-prompt--command-depth nil
  "How many minibuffers were open when the innermost command began.")

(defun fzfa-trace-live-prompt--unasked-p (depth)
  "Return non-nil if DEPTH minibuffers are open and the last runs no command."
  (and (> depth 0) (not (eql depth fzfa-trace-live-prompt--command-depth))))

(defun fzfa-trace-live-prompt--check-minibuffer ()
  "Give up if no command has opened this minibuffer."
  (when (fzfa-trace-live-prompt--unasked-p (1- (minibuffer-depth)))
    (fzfa-trace-boot-prompted (minibuffer-prompt))))

(defun fzfa-trace-live-prompt-install ()
  "Start watching for prompts."
  (let ((execute (symbol-function 'command-execute)))
    (fset 'command-execute (lambda (&rest arguments)
                             (let ((fzfa-trace-live-prompt--command-depth (minibuffer-depth)))
                               (apply execute arguments)))))
  (add-hook 'minibuffer-setup-hook #'fzfa-trace-live-prompt--check-minibuffer -100)
  (dolist (name '(read-event read-char read-char-exclusive read-key read-key-sequence read-key-sequence-vector))
    (let ((read (symbol-function name)))
      (fset name (lambda (&rest arguments)
                   ;; The third argument of the first three is a time limit.
                   (when (and (not (numberp (nth 2 arguments))) (not (input-pending-p))
                              (fzfa-trace-live-prompt--unasked-p (minibuffer-depth)))
                     (fzfa-trace-boot-prompted (car arguments)))
                   (apply read arguments))))))

(provide 'fzfa-trace-live-prompt)
;;; fzfa-trace-live-prompt.el ends here
