;;; fzfa-trace-mend-chooser.el --- Undo what the chooser's known gaps do -*- lexical-binding: t; -*-

;;; Commentary:

;; Each runs after its gap has been observed, so that the rest of the trace is
;; held to the contract.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser)

(declare-function fzfa-apply-current "ext:fzfa")

(defun fzfa-trace-mend-tagged-history ()
  "Take the tag off the newest entry of each history."
  (pcase-dolist (`(,_ ,variable) fzfa-trace--histories)
    (when-let* ((history (symbol-value variable))
                (text (fzfa-trace--untag (car history)))
                ((not (equal text (car history)))))
      (set variable (cdr history))
      (let ((history-delete-duplicates t))
        (add-to-history variable text))))
  (fzfa-trace--take-remembered))

(defun fzfa-trace-mend-untagged-list ()
  "Go round the display cycle with a filter typed, so that the list is tagged anew."
  (fzfa-trace--command-step 'short
    (insert "x")
    (fzfa-trace--press ">")
    (fzfa-trace--press ">")
    (fzfa-trace--exhibit)
    (delete-char -1)
    (fzfa-trace--press ">")))

(defun fzfa-trace-mend-empty-list-line ()
  "Put an empty line in a minibuffer that has no input, with the cursor inside it."
  (when (= (minibuffer-prompt-end) (fzfa-trace--input-end))
    (let ((fzfa-trace--key-waits (not (fzfa-trace--view-drawn fzfa-trace--view))))
      (fzfa-trace--command-step 'short (insert "##") (backward-char)))))

(defun fzfa-trace-mend-replay-runs-filter ()
  "Type the command line that a replay has left out."
  (unless (string-prefix-p "#" (minibuffer-contents))
    (fzfa-trace--command-step 'long
      (goto-char (minibuffer-prompt-end))
      (insert fzfa-trace--replayed-line)
      (goto-char (fzfa-trace--input-end)))
    (fzfa-trace--after-poll t)))

(defun fzfa-trace-mend-late-preview ()
  "Run a command that does nothing, after which the selection is previewed."
  (fzfa-trace--command-step 'short)
  (fzfa-trace--then (setq fzfa-trace--previews nil)))

(defun fzfa-trace-mend-default-apply ()
  "Apply again, with the source's visit in place of fzfa's call to `identity'."
  (let ((visit (fzfa-trace--source-key (car fzfa-trace--offered) :action)) (original (symbol-function 'identity)))
    (pop fzfa-trace--visited)
    (fzfa-trace--command-step 'short
      (cl-letf (((symbol-function 'identity) (lambda (text) (fset 'identity original) (funcall visit text))))
        (fzfa-apply-current)))))

(defun fzfa-trace-mend-pinned-apply ()
  "Show the buffer that was visited last."
  (set-window-buffer fzfa-trace--own-window (car fzfa-trace--visited)))

(defun fzfa-trace-mend-grep-buffers ()
  "Kill the buffers of the files that the user has not visited."
  (dolist (buffer (fzfa-trace--new-buffers))
    (when (and (buffer-file-name buffer) (not (memq buffer fzfa-trace--visited)))
      (kill-buffer buffer))))

(provide 'fzfa-trace-mend-chooser)
;;; fzfa-trace-mend-chooser.el ends here
