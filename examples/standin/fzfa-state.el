;;; fzfa-state.el --- What a picker and its sources hold -*- lexical-binding: t; -*-

;;; Commentary:

;; The records that the stand-in's files share.

;;; Code:

(eval-when-compile (require 'cl-lib))

(cl-defstruct (fzfa-source (:constructor fzfa-source--create) (:copier nil))
  "Where some of a picker's candidates come from: Lisp, or a command."
  spec candidates command directory name history previewer
  ;; The command line as the user left it, and how much of it is in the minibuffer.
  line display-state
  ;; What a frontend hangs on it.
  retry-timer separator-overlays display-overlays
  ;; What is on show.
  last-result (rank 0) (filtered 0) (total 0)
  ;; Restarts.  The epoch goes up with each restart and each stop.
  current-cmd (request-epoch 0) restart-timer restarted-at
  ;; Lisp.  Only a callback that holds the current token may publish.
  snapshot (prod-token 0) prod-input
  ;; A command.
  handle reported-handle (last-gen -1) request (request-id 0)
  ;; The request's last output.  A final one is good for one generation and highlighting.
  request-output request-materialization-key)

(cl-defstruct (fzfa--picker (:constructor fzfa--picker-create (sources narrowed prompt limit directory))
                            (:copier nil))
  "One call of `fzfa--read'.  If it is narrowed to a source, only that one shows.
A picker with one source is always narrowed to it."
  sources narrowed prompt limit directory
  ;; What the minibuffer held when it closed.
  last-input
  ;; The query is that of the last lookup, and nil before the first.
  query shown poll-timer retry-timer overdue
  ;; The overlay on the prompt, and the menu that it shows while one waits.
  overlay menu
  ;; The command that opened it, and the user's window.
  (command this-command) (origin (or (minibuffer-selected-window) (selected-window)))
  ;; The choice that was previewed last, and the buffer that :apply left on show.
  previewed preview-timer applied)

(defvar-local fzfa--minibuffer-session nil
  "The picker that owns this minibuffer.")

(defvar-local fzfa--minibuffer-marker nil
  "Non-nil in a picker's minibuffer.")

(defsubst fzfa--lone-source (picker)
  "Return PICKER's source if it has only one."
  (let ((sources (fzfa--picker-sources picker)))
    (and (null (cdr sources)) (car sources))))

(defun fzfa--focus (picker)
  "Return the source that PICKER's input belongs to."
  (or (fzfa--picker-narrowed picker) (car (fzfa--picker-sources picker))))

(defsubst fzfa--spec-get (source key)
  "Return KEY of SOURCE's spec.  SOURCE may be nil."
  (and source (plist-get (fzfa-source-spec source) key)))

(defalias 'fzfa-session-directory #'fzfa--picker-directory
  "Return the directory in which a picker was opened.")

(defalias 'fzfa-session-sources #'fzfa--picker-sources
  "Return a picker's sources.")

(defun fzfa-session-apply-fn (picker)
  "Return the :apply of PICKER's source, if it has only one."
  (fzfa--spec-get (fzfa--lone-source picker) :apply))

(defun fzfa--label (picker source)
  "Return what stands on screen for PICKER's SOURCE."
  (or (fzfa-source-name source)
      (format "(source %d)" (1+ (seq-position (fzfa--picker-sources picker) source #'eq)))))

(provide 'fzfa-state)
;;; fzfa-state.el ends here
