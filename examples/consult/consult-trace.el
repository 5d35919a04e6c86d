;;; consult-trace.el --- Drive Consult's search and previews -*- lexical-binding: t; -*-

;;; Commentary:

;; Each search runs in a real minibuffer, under a frontend that asks for its rows
;; after every command and whenever Consult refreshes it.  A search for "a" finds
;; "a 1" and "a 2".  A session is known by the step that opened it.

;;; Code:

(require 'cl-lib)
(require 'consult)
(require 'fzfa-trace)

(cl-defstruct (consult-trace-session (:constructor consult-trace-session (id)))
  "One call of `consult--read', as its frontend sees it."
  id table rows (index 0))

(defvar consult-trace-session nil
  "The innermost session.")

(fzfa-trace-defstate consult-trace-interrupt nil
  "Non-nil if a key will arrive during the next search.")

(defun consult-trace-selected ()
  "Return the selected row, or nil."
  (nth (consult-trace-session-index consult-trace-session) (consult-trace-session-rows consult-trace-session)))

(defun consult-trace-draw ()
  "Show the rows of the innermost session, unless a key interrupts that."
  (let* ((session consult-trace-session)
         (rows (while-no-input (all-completions "" (consult-trace-session-table session)))))
    (unless (or (eq rows t) (equal rows (consult-trace-session-rows session)))
      (setf (consult-trace-session-rows session) rows
            (consult-trace-session-index session) 0)
      (fzfa-trace-record draw (consult-trace-session-id session) (fzfa-trace-data rows)))))

(defun consult-trace-end-command ()
  "End a command as the command loop does, and run the timers that are due."
  (run-hooks 'post-command-hook)
  (fzfa-trace-wait 0))

(defun consult-trace-read (prompt table &rest _)
  "Be `completing-read' with PROMPT and TABLE."
  (setf (consult-trace-session-table consult-trace-session) table)
  (fzfa-trace-enter-minibuffer
   prompt nil nil
   (lambda ()
     (setq-local minibuffer-completion-table table)
     (add-hook 'post-command-hook #'consult-trace-draw nil t))
   (lambda ()
     (consult-trace-end-command)
     (let ((result (fzfa-trace-stay)))
       (if (eq result 'quit) (signal 'quit nil) result)))))

(defun consult-trace-search (id input)
  "Return the rows for INPUT in the session ID."
  (fzfa-trace-record search id (substring-no-properties input))
  (when (and consult-trace-interrupt throw-on-input)
    (setq consult-trace-interrupt nil)
    (throw throw-on-input t))
  (list (concat input " 1") (concat input " 2")))

(defun consult-trace-preview (id action row)
  "Record the ACTION with ROW that the state function of the session ID is given."
  (pcase action
    ('preview (fzfa-trace-record preview id (if row (substring-no-properties row) 'none)))
    ('exit (fzfa-trace-record exit id))))

(fzfa-trace-define-driver search nil nil)

(fzfa-trace-field (search) rows
  (and consult-trace-session (consult-trace-session-rows consult-trace-session)))

(fzfa-trace-verb (search) open (preview)
  (let ((id fzfa-trace-step))
    (fzfa-trace-record open id)
    (let ((consult-trace-session (consult-trace-session id))
          (completing-read-function #'consult-trace-read)
          (consult--completion-refresh-hook '(consult-trace-draw))
          (consult--completion-candidate-hook '(consult-trace-selected)))
      (condition-case nil
          (fzfa-trace-with-real-minibuffer
           (consult--read (consult--dynamic-collection (lambda (input) (consult-trace-search id input)))
                          :prompt "Search: " :history t :sort nil
                          :preview-key (if (eq preview 'delayed) '(:debounce 0.25 any) 'any)
                          :state (lambda (action row) (consult-trace-preview id action row))))
        (quit nil)))
    (fzfa-trace-record closed id))
  (when consult-trace-session
    (consult-trace-end-command)))

(fzfa-trace-verb (search) type (text)
  (fzfa-trace-record input (consult-trace-session-id consult-trace-session) text)
  (delete-minibuffer-contents)
  (insert text)
  (consult-trace-end-command))

(fzfa-trace-verb (search) next ()
  (let ((session consult-trace-session))
    (when-let* ((rows (consult-trace-session-rows session)))
      (setf (consult-trace-session-index session) (mod (1+ (consult-trace-session-index session)) (length rows)))
      (fzfa-trace-record select (consult-trace-session-id session) (fzfa-trace-data (consult-trace-selected)))))
  (consult-trace-end-command))

(fzfa-trace-verb (search) interrupt ()
  (setq consult-trace-interrupt t))

(fzfa-trace-verb (search) close (how)
  (throw 'fzfa-trace-leave (if (eq how 'quit) 'quit (or (consult-trace-selected) ""))))

(provide 'consult-trace)
;;; consult-trace.el ends here
