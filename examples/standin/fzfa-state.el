;;; fzfa-state.el --- What a picker and its sources hold -*- lexical-binding: t; -*-

;;; Commentary:

;; The records that the stand-in's files share.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-lease)

(cl-defstruct (fzfa--run (:include fzfa--lease) (:constructor fzfa--run (purpose)) (:copier nil))
  "The lease of a command.  REPORTED is non-nil once its failure has been."
  handle reported)

(cl-defstruct (fzfa-source (:constructor fzfa-source--create) (:copier nil))
  "Where some of a picker's candidates come from: Lisp, or a command."
  spec directory previewer
  ;; The command line as the user left it, and how much of it is in the minibuffer.
  line display
  ;; The leases of what it was asked last, of an edit that waits, and of its line's fold.
  work edit fold
  ;; When an edit may next restart it.
  (rests-until 0)
  ;; What its Lisp has answered, or the request to its command's matcher.
  snapshot request (total 0)
  ;; The matches on show, and how many there are in all.
  last-result (found 0))

(cl-defstruct (fzfa--picker (:constructor fzfa--picker-create (sources narrowed prompt limit)) (:copier nil))
  "One call of `fzfa--read'.  If it is narrowed to a source, only that one shows.
A picker with one source is always narrowed to it."
  sources narrowed prompt limit
  ;; Its own lease, and those of the next poll and of the text over its prompt.
  (lease (fzfa--lease)) polling cover
  ;; The function that redraws it, and whether that has found another in front.
  refresh overdue
  ;; The query of the last lookup, and what the minibuffer held when it closed.
  query last-input
  ;; The menu that waits for a key.
  menu
  ;; The command that opened it, and the user's window.
  (command this-command) (origin (or (minibuffer-selected-window) (selected-window)))
  ;; The choice that was previewed last, the lease of the next, and the buffer that :apply left on show.
  previewed previewing applied)

(defun fzfa--handle (source)
  "Return the handle of the command that SOURCE runs, or nil."
  (let ((run (fzfa-source-work source)))
    (and (fzfa--run-p run) (fzfa--lease-live run) (fzfa--run-handle run))))

(defvar-local fzfa--minibuffer-session nil
  "The picker that owns this minibuffer.")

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

(defun fzfa--label (picker source)
  "Return what stands on screen for PICKER's SOURCE."
  (or (fzfa--spec-get source :name)
      (format "(source %d)" (1+ (seq-position (fzfa--picker-sources picker) source #'eq)))))

(provide 'fzfa-state)
;;; fzfa-state.el ends here
