;;; fzfa-trace-break-chooser.el --- Defects in what a user sees of a picker -*- lexical-binding: t; -*-

;;; Commentary:

;; These stand between the picker and its caller or its frontend, so they need
;; none of the subject's private functions.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser)
(require 'fzfa-trace-source)

(declare-function fzfa-session-sources "ext:fzfa")
(declare-function fzfa-source-last-result "ext:fzfa")
(defvar embark-default-action-overrides)
(defvar fzfa--sessions)
(defvar fzfa-after-preview-hook)
(defvar fzfa-case-mode)
(defvar fzfa-display-key)
(defvar fzfa-preview-delay)
(defvar ivy-count-format)

(defun fzfa-trace--swap (old new)
  "Return NEW, and note that a defect has fired if it is not OLD."
  (unless (equal old new)
    (fzfa-trace-trigger))
  new)

(defun fzfa-trace--spoil-specs (key change)
  "Give the picker specs whose KEY, if any, has been put through CHANGE."
  (fzfa-trace-around fzfa-trace--spec (at recipe)
    (let ((spec (funcall original at recipe)))
      (if-let* ((old (plist-get spec key)))
          (plist-put spec key (fzfa-trace--swap old (funcall change old)))
        spec))))

(defmacro fzfa-trace--while-reading (bindings &rest after)
  "Call each picker with BINDINGS, as for `cl-letf*', and then run AFTER.
BINDINGS can read `command', which opens the picker."
  `(fzfa-trace-around fzfa-trace--call-picker (command)
     (unwind-protect (cl-letf* ,bindings (funcall original command))
       ,@(or after '(nil)))))

(defmacro fzfa-trace--with-hook (hook &rest body)
  "Run BODY from the subject's HOOK, after the driver's function there."
  (declare (indent 1))
  `(fzfa-trace--while-reading ((,hook (append ,hook (list (lambda () (fzfa-trace-trigger) ,@body)))))))

(defun fzfa-trace--spoil-table (when change)
  "Put what each table answers through CHANGE, while the function WHEN holds.
CHANGE gets the action and the answer."
  (fzfa-trace-around fzfa-trace--read-choice (prompt table &rest others)
    (apply original prompt
           (lambda (input predicate action)
             (let ((answer (funcall table input predicate action)))
               (if (funcall when) (fzfa-trace--swap answer (funcall change action answer)) answer)))
           others)))

;;;; Choosing

(defun fzfa-trace-defect-action-of-first-source ()
  "Run the first source's action, whichever source offered the choice."
  (fzfa-trace--spoil-specs :action (lambda (own) (or (plist-get (car fzfa-trace--specs) :action) own))))

(defun fzfa-trace-defect-preview-not-told ()
  "Never tell a preview what was chosen."
  (fzfa-trace--spoil-specs :preview (lambda (handler) (plist-put (copy-sequence handler) :return nil))))

(defun fzfa-trace-defect-choice-dropped ()
  "Return nil from `fzfa-completing-read', whatever is chosen."
  (fzfa-trace-around fzfa-completing-read (&rest keys)
    (fzfa-trace--swap (apply original keys) nil)))

(defun fzfa-trace-defect-visit-lost ()
  "Put the windows back after the choice has been visited."
  (fzfa-trace-around fzfa-trace--call-picker (command)
    (fzfa-trace-trigger)
    (save-window-excursion (funcall original command))))

(defun fzfa-trace-defect-match-not-required ()
  "Let the frontend accept any text."
  (fzfa-trace-around fzfa-trace--read-choice (prompt table predicate match &rest others)
    (apply original prompt table predicate (fzfa-trace--swap match nil) others)))

(defun fzfa-trace-defect-history-not-pushed ()
  "Add no choice to a history."
  (fzfa-trace--while-reading (((symbol-function 'add-to-history) (lambda (&rest _) (fzfa-trace-trigger))))))

(defun fzfa-trace-defect-inner-closes-outer ()
  "Close a picker together with the one inside it."
  (fzfa-trace-around fzfa-trace--call-picker (command)
    (prog1 (funcall original command)
      (when (and fzfa-trace--view (fzfa-trace-trigger))
        (throw 'fzfa-trace-leave 'dismiss)))))

(fzfa-trace-defstate fzfa-trace--has-nested nil
  "Non-nil once a picker has closed inside another.")

(defun fzfa-trace-defect-headers-lost-after-nesting ()
  "Forget whose each row is, once a picker has closed inside another."
  (fzfa-trace--while-reading () (setq fzfa-trace--has-nested fzfa-trace--view))
  (fzfa-trace--spoil-table (lambda () fzfa-trace--has-nested)
                           (lambda (action answer)
                             (if (eq action 'metadata) (remq (assq 'group-function answer) answer) answer))))

;;;; The minibuffer

(defun fzfa-trace-defect-blank-menu ()
  "Show nothing while the narrow menu waits."
  (fzfa-trace-around fzfa-trace--answer-menu (&rest _)
    (fzfa-trace-trigger)
    (remove-overlays (point-min) (minibuffer-prompt-end))
    (fzfa-trace--redisplay)
    (funcall original)))

(defun fzfa-trace-defect-narrow-ignored ()
  "Take any answer at the narrow menu for a key that no source has."
  (fzfa-trace-around fzfa-trace--answer-menu (&rest arguments)
    (fzfa-trace--swap (apply original arguments) ?!)))

(defun fzfa-trace-defect-line-never-shown ()
  "Have the display key do nothing."
  (fzfa-trace-around fzfa-trace--press (key)
    (if (and fzfa-display-key (equal key fzfa-display-key)) (fzfa-trace-trigger) (funcall original key))))

(defun fzfa-trace-defect-cursor-at-start ()
  "Leave the cursor before the input after each key."
  (fzfa-trace-around fzfa-trace--press (key)
    (funcall original key)
    (goto-char (fzfa-trace--swap (point) (minibuffer-prompt-end)))))

(defun fzfa-trace-defect-directory-ignored ()
  "Run each command in the current directory."
  (fzfa-trace--spoil-specs :directory (lambda (_) "/start/")))

(defun fzfa-trace-defect-scores-ignored ()
  "Give no command a score."
  (fzfa-trace-around fzfa-trace--score (&rest _) (fzfa-trace-trigger) (list 0)))

(defun fzfa-trace-defect-history-ignored ()
  "Order no source by its history."
  (fzfa-trace--spoil-specs :history #'ignore))

(defun fzfa-trace-defect-case-mode-ignored ()
  "Match in the default case mode, whatever the user has chosen."
  (fzfa-trace--while-reading ((fzfa-case-mode (fzfa-trace--swap fzfa-case-mode 'smart)))))

(defun fzfa-trace-defect-total-as-filtered ()
  "Tell the prompt function that every candidate matches."
  (fzfa-trace-around fzfa-trace--decorate (data)
    (funcall original (plist-put (copy-sequence data) :filtered (fzfa-trace--swap (plist-get data :filtered) (plist-get data :total))))))

(defun fzfa-trace-defect-annotations-dropped ()
  "Annotate no candidate."
  (fzfa-trace--spoil-specs :annotate #'ignore))

(defun fzfa-trace-defect-ivy-count-blanked ()
  "Take Ivy's count format away, whatever the frontend and the prompt."
  (fzfa-trace--while-reading ((ivy-count-format (not (fzfa-trace-trigger))))))

;;;; Late rows and extensions

(defun fzfa-trace-defect-late-rows-not-drawn ()
  "Draw no rows that come without a key."
  (fzfa-trace-around fzfa-trace--arrive (function &optional keeping)
    (fzfa-trace-trigger)
    (cl-letf (((symbol-function 'vertico--exhibit) #'ignore) ((symbol-function 'icomplete-exhibit) #'ignore) ((symbol-function 'ivy--exhibit) #'ignore))
      (funcall original function keeping))))

(defun fzfa-trace-defect-selection-reset-by-rows ()
  "Go back to the first row whenever rows arrive."
  (fzfa-trace-around fzfa-trace--arrive (function &optional keeping)
    (funcall original function (fzfa-trace--swap keeping nil))))

(defun fzfa-trace-defect-any-answer-taken ()
  "Take an answer to any request for one to that producer's newest."
  (fzfa-trace-around fzfa-trace--answer-request (request list)
    (funcall original (fzfa-trace--swap request (seq-find (lambda (other) (eql (cadr other) (cadr request))) fzfa-trace--requests)) list)))

(fzfa-trace-defstate fzfa-trace--dropping nil
  "Non-nil once a key has interrupted a producer.")

(defun fzfa-trace-defect-producers-dropped-by-key ()
  "Ask no producer at all once a key has interrupted one."
  (fzfa-trace-around fzfa-trace--produce (&rest arguments)
    (if fzfa-trace--dropping
        (fzfa-trace-trigger)
      (setq fzfa-trace--dropping fzfa-trace--interruption)
      (apply original arguments))))

(defun fzfa-trace-defect-marker-not-set ()
  "Leave the picker's minibuffer unmarked, in a subject that has the mark or not."
  (fzfa-trace-around fzfa-trace--look-at-picker ()
    (fzfa-trace-trigger)
    (set (make-local-variable 'fzfa--minibuffer-marker) nil)
    (funcall original)))

(defun fzfa-trace-defect-no-default-action ()
  "Tell Embark of no default action."
  (fzfa-trace--while-reading () (setq embark-default-action-overrides (fzfa-trace--swap embark-default-action-overrides nil))))

;;;; Replays

(defun fzfa-trace--replaying-p ()
  "Return non-nil if the innermost picker is a replay."
  (fzfa-trace--setting-p "replay"))

(defun fzfa-trace-defect-replay-forgets-filter ()
  "Open a replay with no input."
  (fzfa-trace-around fzfa-trace--read-choice (prompt table predicate match initial &rest others)
    (apply original prompt table predicate match (if (fzfa-trace--replaying-p) (fzfa-trace--swap initial "") initial) others)))

(defun fzfa-trace-defect-replay-shows-nothing ()
  "Give a replay no rows."
  (fzfa-trace--spoil-table #'fzfa-trace--replaying-p (lambda (action answer) (and (not (eq action t)) answer))))

(defun fzfa-trace-defect-replay-respawns ()
  "Have a replay run each command with other flags than the user left it with."
  (fzfa-trace-around fzfa-trace--start-noted (line &optional directory)
    (funcall original (if (fzfa-trace--replaying-p) (fzfa-trace--swap line (concat line "z")) line) directory)))

;;;; Previews and :apply

(defun fzfa-trace-defect-preview-not-debounced ()
  "Preview each row that the selection passes."
  (fzfa-trace--while-reading ((fzfa-preview-delay (fzfa-trace--swap fzfa-preview-delay (and fzfa-preview-delay 0.01))))))

(defun fzfa-trace-defect-preview-never-due ()
  "Preview nothing unless the key is pressed."
  (fzfa-trace--while-reading ((fzfa-preview-delay (fzfa-trace--swap fzfa-preview-delay nil)))))

(defun fzfa-trace-defect-preview-after-exit ()
  "Preview each source's first candidate once the picker has closed."
  (fzfa-trace--while-reading
   ()
   (dolist (at fzfa-trace--offered)
     (when-let* ((preview (plist-get (fzfa-trace--source-key at :preview) :preview)))
       (fzfa-trace-trigger)
       (ignore-errors (funcall preview (car (plist-get (nth at fzfa-trace--recipes) :list))))))))

(defun fzfa-trace-defect-preview-in-both-windows ()
  "Show a preview in the user's other window too."
  (fzfa-trace--with-hook fzfa-after-preview-hook
    (set-window-buffer (next-window nil 'no-minibuffer) (window-buffer))))

(defun fzfa-trace-defect-preview-takes-focus ()
  "Select the user's window after the preview key."
  (fzfa-trace-around fzfa-trace--press (key)
    (funcall original key)
    (when (and (equal key (bound-and-true-p fzfa-preview-key)) (fzfa-trace-trigger))
      (select-window fzfa-trace--own-window))))

(defun fzfa-trace-defect-preview-buffers-kept ()
  "Let no buffer be killed that a preview has shown."
  (fzfa-trace--with-hook fzfa-after-preview-hook
    (with-current-buffer (window-buffer)
      (add-hook 'kill-buffer-query-functions #'ignore nil t))))

(defun fzfa-trace-defect-preview-runs-hooks ()
  "Run every hook of a file that is previewed."
  (fzfa-trace--with-hook fzfa-after-preview-hook (run-hooks 'find-file-hook)))

(defun fzfa-trace-defect-apply-dropped ()
  "Call no source's :apply."
  (fzfa-trace--spoil-specs :apply #'ignore))

(defun fzfa-trace-defect-apply-shows-nothing ()
  "Put the windows back after the apply key."
  (fzfa-trace-around fzfa-apply-current ()
    (interactive)
    (fzfa-trace-trigger)
    (save-window-excursion (funcall original))))

;;;; Defects that only a pin can see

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

(defun fzfa-trace-defect-rank-without-rows ()
  "After each redraw, give a rank to the sources that have no candidates."
  (fzfa-trace-around fzfa-trace--idle (how-long)
    (funcall original how-long)
    (seq-doseq (source (and (bound-and-true-p fzfa--minibuffer-session) (fzfa-session-sources fzfa--minibuffer-session)))
      (unless (fzfa-source-last-result source)
        (fzfa-trace-trigger)
        (fzfa-trace-set-slot 'rank source 1)))))

(defun fzfa-trace-defect-filter-not-recorded ()
  "Leave the filter out of the replay record."
  (fzfa-trace-around fzfa--read (&rest arguments)
    (unwind-protect (apply original arguments)
      (seq-doseq (source (plist-get (car fzfa--sessions) :sources))
        (plist-put source :initial-input (fzfa-trace--swap (plist-get source :initial-input) nil))))))

(provide 'fzfa-trace-break-chooser)
;;; fzfa-trace-break-chooser.el ends here
