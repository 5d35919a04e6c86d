;;; fzfa-trace-break-chooser.el --- Defects in what a user sees of a picker -*- lexical-binding: t; -*-

;;; Commentary:

;; These stand between the picker and its caller or its frontend, so they need
;; no function of the subject's but `fzfa--read'.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-break-completion)
(require 'fzfa-trace-chooser)

(declare-function fzfa-session-sources "ext:fzfa")
(defvar fzfa--sessions)
(defvar fzfa-display-key)
(defvar fzfa-prompt-function)
(defvar ivy-count-format)

(defun fzfa-trace--spoil-specs (key change)
  "Give the picker specs whose KEY, if any, has been put through CHANGE."
  (fzfa-trace-around fzfa--read (specs &rest keys)
    (apply original
           (mapcar (lambda (spec)
                     (if-let* ((old (plist-get spec key)))
                         (plist-put (copy-sequence spec) key (fzfa-trace--changed old (funcall change old)))
                       spec))
                   specs)
           keys)))

(defmacro fzfa-trace--while-reading (bindings)
  "Call the picker with BINDINGS, as for `cl-letf*'."
  `(fzfa-trace-around fzfa--read (&rest arguments)
     (cl-letf* ,bindings (apply original arguments))))

(defun fzfa-trace-defect-action-of-first-source ()
  "Run the first source's action, whichever source offered the choice."
  (fzfa-trace--spoil-specs :action (lambda (_) (plist-get (car fzfa-trace-specs) :action))))

(defun fzfa-trace-defect-preview-not-told ()
  "Never tell a preview what was chosen."
  (fzfa-trace--spoil-specs :preview (lambda (handler) (plist-put (copy-sequence handler) :return nil))))

(defun fzfa-trace-defect-directory-ignored ()
  "Run each command in the current directory."
  (fzfa-trace--spoil-specs :directory #'ignore))

(defun fzfa-trace-defect-history-ignored ()
  "Order no source by its history."
  (fzfa-trace--spoil-specs :history #'ignore))

(defun fzfa-trace-defect-annotations-dropped ()
  "Annotate no candidate."
  (fzfa-trace--spoil-specs :annotate #'ignore))

(defun fzfa-trace-defect-apply-dropped ()
  "Give the session no :apply."
  (fzfa-trace--spoil-specs :apply #'ignore))

(defun fzfa-trace-defect-ivy-count-blanked ()
  "Take Ivy's count format away, whatever the frontend and the prompt."
  (fzfa-trace--while-reading ((ivy-count-format (not (fzfa-trace-trigger))))))

(defun fzfa-trace-defect-menu-stays ()
  "Leave the prompt as it is from a menu's answer to the end of that command."
  (fzfa-trace--while-reading
   ((reader (symbol-function 'read-char))
    (put (symbol-function 'overlay-put))
    (answered nil)
    (post-command-hook (list (lambda () (setq answered nil))))
    ((symbol-function 'read-char) (lambda (&rest _) (prog1 (funcall reader) (setq answered t))))
    ((symbol-function 'overlay-put)
     (lambda (&rest arguments) (if answered (fzfa-trace-trigger) (apply put arguments)))))))

(defun fzfa-trace-defect-history-not-pushed ()
  "Add no choice to a history."
  (fzfa-trace--while-reading (((symbol-function 'add-to-history) (lambda (&rest _) (fzfa-trace-trigger))))))

(defun fzfa-trace-defect-match-not-required ()
  "Let the frontend accept any text."
  (fzfa-trace--while-reading
   ((frontend completing-read-function)
    (completing-read-function (lambda (prompt table predicate match &rest others)
                                (apply frontend prompt table predicate (fzfa-trace--changed match nil) others))))))

(defun fzfa-trace-defect-blank-menu ()
  "Show nothing while the narrow menu waits."
  (fzfa-trace-around fzfa--format-narrow-hint (&rest _)
    (fzfa-trace-trigger)
    ""))

(defun fzfa-trace-defect-narrow-ignored ()
  "Take any answer at the narrow menu for a key that no source has."
  (fzfa-trace--while-reading
   ((reader (symbol-function 'read-char))
    ((symbol-function 'read-char) (lambda (&rest _) (fzfa-trace--changed (funcall reader) ?!))))))

(defun fzfa-trace-defect-line-never-shown ()
  "Have the display key do nothing."
  (fzfa-trace--while-reading
   ((minibuffer-setup-hook
     (list (lambda ()
             (when fzfa-display-key
               (setq-local minor-mode-overriding-map-alist
                           `((t keymap (?> . ,(lambda () (interactive) (fzfa-trace-trigger)))))))))))))

(defun fzfa-trace-defect-scores-ignored ()
  "Give no command a score."
  (fzfa-trace--while-reading (((symbol-function 'fzf-native-score) (lambda (&rest _) (fzfa-trace-trigger) (list 0))))))

(defun fzfa-trace-defect-rank-without-rows ()
  "After each lookup, give a rank to the sources that have no candidates."
  (fzfa-trace-around fzfa-trace-lookup (input)
    (prog1 (funcall original input)
      (seq-doseq (source (fzfa-session-sources (buffer-local-value 'fzfa--minibuffer-session (fzfa-trace-buffer 'owner))))
        (unless (fzfa-trace-slot last-result source)
          (fzfa-trace-trigger)
          (fzfa-trace-set-slot 'rank source 1))))))

(defun fzfa-trace-defect-total-as-filtered ()
  "Tell the prompt function that every candidate matches."
  (fzfa-trace--while-reading
   ((decorate fzfa-prompt-function)
    (fzfa-prompt-function
     (lambda (data)
       (funcall decorate (plist-put (copy-sequence data) :filtered
                                    (fzfa-trace--changed (plist-get data :filtered) (plist-get data :total)))))))))

(defun fzfa-trace-defect-filter-not-recorded ()
  "Leave the filter out of the replay record."
  (fzfa-trace-around fzfa--read (&rest arguments)
    (unwind-protect (apply original arguments)
      (seq-doseq (source (plist-get (car fzfa--sessions) :sources))
        (plist-put source :initial-input (fzfa-trace--changed (plist-get source :initial-input) nil))))))

(provide 'fzfa-trace-break-chooser)
;;; fzfa-trace-break-chooser.el ends here
