;;; fzfa-trace-chooser-frontend.el --- Frontends in a real minibuffer -*- lexical-binding: t; -*-

;;; Commentary:

;; The chooser model's `completing-read'.  Batch Emacs enters a real minibuffer
;; while a keyboard macro seems to run, so hooks, nesting and the restoring of
;; windows are Emacs's own.  The trace's actions run from the last setup hook.
;;
;; Like the real frontends, these ask the table again only when the input has
;; changed or their cache has been dropped.  fzfa-trace-live-chooser.el replaces
;; the functions that read and drive them.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser-sources)
(require 'fzfa-trace-chooser-user)
(require 'fzfa-trace-real-minibuffer)

(defvar vertico--candidates)
(defvar vertico--index)
(defvar vertico--input)
(defvar vertico--lock-candidate)
(defvar ivy--actions-list)
(defvar ivy--all-candidates)
(defvar ivy--index)
(defvar ivy-pre-prompt-function)
(defvar ivy-text)

;; Every step reads most slots, and would otherwise check the view's type for each.
(eval-when-compile (cl-proclaim '(optimize (safety 0))))

(cl-defstruct (fzfa-trace--view (:constructor fzfa-trace--make-view (buffer table match history default)) (:copier nil))
  "One call of `completing-read', and what its frontend holds."
  buffer table match history default
  ;; The input for which the table was last asked, its answer, and that answer as it is on show.
  drawn answer rows (index 0)
  ;; What Ivy last put before its prompt.
  pre-prompt)

(eval-when-compile (cl-proclaim '(optimize (safety 1))))

(fzfa-trace-defstate fzfa-trace--view nil
  "The view of the innermost picker, or nil if none is open.")

(fzfa-trace-defstate fzfa-trace--settings nil
  "The options of the verb that has opened the innermost picker.")

(fzfa-trace-defstate fzfa-trace--key-waits nil
  "Non-nil while a key that was typed ahead puts off the first redraw.")

(fzfa-trace-defstate fzfa-trace--intrusions 0
  "How often a prompt has been redrawn under a minibuffer that is no picker's.")

(defun fzfa-trace--install-variables ()
  "Define the frontends' variables that the subject may bind or set."
  (dolist (variable '((vertico-count-format '("%-6s " . "%s/%s")) (icomplete-matches-format "%s/%s ")
                      (ivy-count-format "%-4d ") (ivy-pre-prompt-function nil) (vertico--lock-candidate nil)))
    (eval `(defvar ,@variable) t)))

(add-hook 'fzfa-trace-install-hook #'fzfa-trace--install-variables)

(defsubst fzfa-trace--setting-p (name)
  "Return non-nil if the innermost picker has the option NAME."
  (member name fzfa-trace--settings))

(defsubst fzfa-trace--frontend-name ()
  "Return `ivy', `icomplete' or `vertico'."
  (cond ((bound-and-true-p ivy-mode) 'ivy) ((bound-and-true-p icomplete-mode) 'icomplete) (t 'vertico)))

(defun fzfa-trace--rows-on-show ()
  "Return the candidates on show, in order."
  (and fzfa-trace--view (fzfa-trace--view-rows fzfa-trace--view)))

(defun fzfa-trace--index ()
  "Return the position of the selected row."
  (fzfa-trace--view-index fzfa-trace--view))

(defun fzfa-trace--input-end ()
  "Return where the input ends in the current minibuffer."
  (point-max))

(defun fzfa-trace--ivy-prompt ()
  "Return what Ivy has put before the prompt of the current minibuffer."
  (fzfa-trace--view-pre-prompt fzfa-trace--view))

(defun fzfa-trace--metadata (key)
  "Return KEY of the innermost table's metadata."
  (cdr (assq key (cdr (completion-metadata "" (fzfa-trace--view-table fzfa-trace--view) nil)))))

(defun fzfa-trace--note-intrusion ()
  "Count a redraw of the prompt, if a plain minibuffer is over the picker."
  (when (and fzfa-trace--view (not (eq (window-buffer (minibuffer-window)) (fzfa-trace--view-buffer fzfa-trace--view))))
    (setq fzfa-trace--intrusions (1+ fzfa-trace--intrusions))))

;;;; Drawing

(defun fzfa-trace--complete (input sorter)
  "Show what the completion styles give for INPUT, sorted by the metadata SORTER.
Return those rows."
  (let ((answer (completion-all-completions input (fzfa-trace--view-table fzfa-trace--view) nil (length input))))
    (when answer
      (setcdr (last answer) nil))
    (setf (fzfa-trace--view-drawn fzfa-trace--view) input
          (fzfa-trace--view-answer fzfa-trace--view) (copy-sequence answer)
          (fzfa-trace--view-rows fzfa-trace--view)
          (funcall (or (fzfa-trace--metadata sorter) (lambda (rows) (sort rows #'string<))) answer))))

(defun fzfa-trace--vertico-exhibit ()
  "Be `vertico--exhibit'."
  (let ((input (minibuffer-contents-no-properties)))
    (unless (or fzfa-trace--key-waits (equal input (car-safe vertico--input)))
      (while-no-input
        (let* ((rows (fzfa-trace--complete input 'display-sort-function))
               (kept (and vertico--lock-candidate (seq-position rows (nth vertico--index vertico--candidates)))))
          (setf vertico--candidates rows vertico--lock-candidate kept
                vertico--input (cons input (- (point) (minibuffer-prompt-end)))
                (fzfa-trace--view-index fzfa-trace--view) (or kept 0)
                vertico--index (if rows (or kept 0) -1)))))))

(defun fzfa-trace--icomplete-exhibit ()
  "Be `icomplete-exhibit'."
  (let ((input (minibuffer-contents-no-properties)))
    (unless (or fzfa-trace--key-waits
                (and completion-all-sorted-completions (equal input (fzfa-trace--view-drawn fzfa-trace--view))))
      (while-no-input
        (let ((rows (fzfa-trace--complete input 'cycle-sort-function)))
          (setq completion-all-sorted-completions (and rows (append rows 0))))))))

(defun fzfa-trace--need-ivy ()
  "Fail as a call to Ivy does where it is not installed, unless it is the frontend."
  (unless (eq (fzfa-trace--frontend-name) 'ivy)
    (error "Ivy was called, and it is not the frontend")))

(defun fzfa-trace--ivy-exhibit ()
  "Be `ivy--exhibit'.  Like Ivy at times, leave the prompt as it is."
  (fzfa-trace--need-ivy)
  (setq ivy-text (minibuffer-contents-no-properties))
  (unless (equal ivy-text (fzfa-trace--view-drawn fzfa-trace--view))
    (setf (fzfa-trace--view-drawn fzfa-trace--view) ivy-text)
    (setq ivy--all-candidates (funcall (fzfa-trace--view-table fzfa-trace--view) ivy-text nil t)))
  (setf (fzfa-trace--view-answer fzfa-trace--view) ivy--all-candidates
        (fzfa-trace--view-rows fzfa-trace--view) ivy--all-candidates))

(defun fzfa-trace--ivy-set-candidates (list)
  "Be `ivy--set-candidates' for LIST, which is shown at the next redraw."
  (setq ivy--all-candidates list))

(defun fzfa-trace--ivy-insert-prompt ()
  "Be `ivy--insert-prompt'."
  (fzfa-trace--need-ivy)
  (fzfa-trace--note-intrusion)
  (setf (fzfa-trace--view-pre-prompt fzfa-trace--view)
        (and ivy-pre-prompt-function (substring (funcall ivy-pre-prompt-function)))))

(defun fzfa-trace--exhibit ()
  "Have the frontend draw, through the function that the subject may have advised."
  (funcall (pcase (fzfa-trace--frontend-name) ('ivy 'ivy--exhibit) ('icomplete 'icomplete-exhibit) (_ 'vertico--exhibit))))

(defun fzfa-trace--redraw ()
  "Drop the frontend's cache, and have it draw."
  (setf (fzfa-trace--view-drawn fzfa-trace--view) nil)
  (setq vertico--input t)
  (fzfa-trace--exhibit))

;;;; Keys

(defun fzfa-trace--select (index)
  "Select the row at INDEX."
  (setf (fzfa-trace--view-index fzfa-trace--view) index)
  (pcase (fzfa-trace--frontend-name)
    ('ivy (setq ivy--index index))
    ('vertico (setq vertico--index index vertico--lock-candidate (> index 0)))
    (_ (let ((rows (fzfa-trace--rows-on-show)))
         (setq completion-all-sorted-completions (append (nthcdr index rows) (take index rows) 0))))))

(defun fzfa-trace--frontend-map ()
  "Return a frontend's keymap, in which a space and a question mark insert nothing."
  (let ((map (make-sparse-keymap)))
    (define-key map " " #'ignore)
    (define-key map "?" #'ignore)
    (define-key map "\C-n" (lambda () (interactive) (fzfa-trace--select (1+ (fzfa-trace--view-index fzfa-trace--view)))))
    (define-key map "\C-p" (lambda () (interactive) (fzfa-trace--select (1- (fzfa-trace--view-index fzfa-trace--view)))))
    map))

(defun fzfa-trace--insert-choice (candidate)
  "Put CANDIDATE in the minibuffer as the frontend does.  Return what it submits."
  (pcase (fzfa-trace--frontend-name)
    ('vertico (delete-minibuffer-contents) (insert candidate))
    ('icomplete (completion--replace (minibuffer-prompt-end) (point-max) (copy-sequence candidate))))
  (if (eq (fzfa-trace--frontend-name) 'ivy) candidate (minibuffer-contents)))

(defun fzfa-trace--takes-input-p ()
  "Return non-nil if the frontend lets the user submit the input."
  (let ((text (minibuffer-contents-no-properties)))
    ;; Ivy writes the input anew.
    (when (eq (fzfa-trace--frontend-name) 'ivy)
      (goto-char (point-max)))
    (or (not (fzfa-trace--view-match fzfa-trace--view))
        (equal text "")
        (if (eq (fzfa-trace--frontend-name) 'ivy)
            (member text (fzfa-trace--rows-on-show))
          (test-completion text (fzfa-trace--view-table fzfa-trace--view))))))

;;;; The minibuffer

(defun fzfa-trace--set-up-frontend (frontend)
  "Give the user FRONTEND."
  (pcase-dolist (`(,mode . ,name) '((vertico-mode . vertico) (icomplete-mode . icomplete) (ivy-mode . ivy)))
    (fzfa-trace--set-variable mode (eq name frontend)))
  (fzfa-trace--set-functions
   'vertico--exhibit #'fzfa-trace--vertico-exhibit 'icomplete-exhibit (lambda () (fzfa-trace--icomplete-exhibit))
   'ivy--exhibit #'fzfa-trace--ivy-exhibit 'ivy--insert-prompt #'fzfa-trace--ivy-insert-prompt
   'ivy--set-candidates #'fzfa-trace--ivy-set-candidates 'ivy-dispatching-call 'fzfa-trace--ivy-dispatch))

(defun fzfa-trace--note-minibuffer ()
  "Take the current minibuffer for the innermost picker's."
  (setf (fzfa-trace--view-buffer fzfa-trace--view) (current-buffer))
  (when (fzfa-trace--setting-p "cursor-first")
    (goto-char (minibuffer-prompt-end))))

(defun fzfa-trace--start-frontend ()
  "Start the frontend in the current minibuffer, before the subject's setup."
  (fzfa-trace--note-minibuffer)
  (setq-local minibuffer-completion-table (fzfa-trace--view-table fzfa-trace--view)
              completion-all-sorted-completions nil
              vertico--input t vertico--index -1 vertico--candidates nil vertico--lock-candidate nil)
  (unless (eq (fzfa-trace--frontend-name) 'icomplete)
    (add-hook 'post-command-hook #'fzfa-trace--exhibit nil t)))

(defun fzfa-trace--polls-p ()
  "Return non-nil if the innermost picker has a command."
  (cl-loop for at in fzfa-trace--offered thereis (plist-get (nth at fzfa-trace--specs) :command)))

(defun fzfa-trace--after-poll (ask-again)
  "Make it no matter whether a poll has redrawn the picker.
One previews early.  It also pushes to Ivy, which will ASK-AGAIN if that is set."
  (when (fzfa-trace--polls-p)
    (fzfa-trace--command-step 'long
      (when (and ask-again (eq (fzfa-trace--frontend-name) 'ivy))
        (fzfa-trace--redraw)))))

(defun fzfa-trace--look-at-picker ()
  "Do what the user does once a picker is on show."
  (fzfa-trace--idle 'long)
  (when (fzfa-trace--setting-p "replay")
    (fzfa-trace--command-step 'short (goto-char (fzfa-trace--input-end))))
  (fzfa-trace--after-poll t))

(defun fzfa-trace--use-frontend (map)
  "Run the actions in the current minibuffer, whose frontend has MAP.
Return how they have ended, consed to the input."
  ;; Icomplete starts from the global setup hook, so it draws before the subject's hooks run.
  (when (eq (fzfa-trace--frontend-name) 'icomplete)
    (add-hook 'post-command-hook #'fzfa-trace--exhibit nil t))
  (unless (equal map (fzfa-trace--frontend-map))
    (error "The frontend's own keymap has been changed"))
  (let ((fzfa-trace--key-waits (fzfa-trace--setting-p "typed-ahead")))
    (run-hooks 'post-command-hook)
    (unless fzfa-trace--key-waits
      (fzfa-trace--look-at-picker)))
  (fzfa-trace-observe 'none)
  (let ((how (fzfa-trace-linger)))
    ;; The quit that ends a trace is a command too.
    (when fzfa-trace--ending
      (run-hooks 'pre-command-hook))
    (cons how (with-current-buffer (fzfa-trace--view-buffer fzfa-trace--view) (minibuffer-contents-no-properties)))))

(defun fzfa-trace--read-in-frontend (prompt table _match initial history default)
  "Read with PROMPT, TABLE, INITIAL, HISTORY and DEFAULT in the innermost view."
  (let ((map (fzfa-trace--frontend-map)))
    (cl-progv (and (eq (fzfa-trace--frontend-name) 'ivy) '(ivy-text ivy--index ivy--all-candidates)) '("" 0 nil)
      (when (eq (fzfa-trace--frontend-name) 'ivy)
        (setf ivy-text (or (car (ensure-list initial)) "") (fzfa-trace--view-drawn fzfa-trace--view) ivy-text
              ivy--all-candidates (funcall table ivy-text nil t)))
      (pcase (fzfa-trace-enter-minibuffer prompt (if (consp initial) (cons (car initial) (1+ (cdr initial))) initial)
                                          map #'fzfa-trace--start-frontend (lambda () (fzfa-trace--use-frontend map)))
        (`(accept . ,input)
         (let ((text (if (equal input "") (or default "") input)))
           (when history
             (add-to-history history text))
           text))
        (`(dismiss . ,_) nil)
        (_ (signal 'quit nil))))))

(defun fzfa-trace--read-choice (prompt table _predicate match initial history default &rest _)
  "Be `completing-read' with PROMPT, TABLE, MATCH, INITIAL, HISTORY and DEFAULT."
  (let* ((fzfa-trace--view (fzfa-trace--make-view nil table match history default))
         (text (fzfa-trace--read-in-frontend prompt table match (or initial (and (fzfa-trace--setting-p "prefilled") "a")) history default)))
    (if (and text (fzfa-trace--setting-p "visible-text")) (fzfa-trace--untag text) text)))

(provide 'fzfa-trace-chooser-frontend)
;;; fzfa-trace-chooser-frontend.el ends here
