;;; fzfa-trace-chooser-keys.el --- What happens in an open picker -*- lexical-binding: t; -*-

;;; Commentary:

;; The chooser's verbs for keys, for rows that arrive, and for leaving.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser-call)

(defvar fzfa-prompt-function)

(fzfa-trace-defstate fzfa-trace--inspected nil
  "The candidates that have been inspected since the last frame.")

(fzfa-trace-defstate fzfa-trace--refused 'false
  "Whether the frontend has refused RET since the last frame.")

(fzfa-trace-defstate fzfa-trace--leftover 0
  "How many characters this step's RET would have submitted besides its row.")

(fzfa-trace-defstate fzfa-trace--on-copy 'false
  "Whether this step's :apply has left a file's text on show, but not the file.")

(fzfa-trace-defstate fzfa-trace--aligned 'true
  "Whether the notes stood in one column when this step inspected a row.")

(fzfa-trace-defstate fzfa-trace--ivy-intact 'true
  "Whether an Ivy prompt would have looked as usual in this step's minibuffer.")

(fzfa-trace-defstate fzfa-trace--menu-left 'false
  "Whether the last menu was still in place when its command returned.")

(fzfa-trace-defstate fzfa-trace--looks-of nil
  "How the rows looked that have been inspected since the last frame.")

(defun fzfa-trace--go-to-top (how-long)
  "Select the first row, and rest there if HOW-LONG is `long'."
  (cond ((> (fzfa-trace--index) 0) (fzfa-trace--command-step 'short (fzfa-trace--select 0)))
        ((fzfa-trace--rows-on-show) (fzfa-trace--in-view (fzfa-trace--select 0))))
  (when (and (eq how-long 'long) (fzfa-trace--view-drawn fzfa-trace--view))
    (fzfa-trace--idle how-long)))

(defun fzfa-trace--change (how-long change &optional pushes)
  "Go to the first row and make a CHANGE, with pauses of HOW-LONG around it.
CHANGE is a key or a function.  PUSHES says that it must push a list to Ivy."
  (let ((how-long (if (fzfa-trace--polls-p) 'long how-long)))
    (fzfa-trace--go-to-top how-long)
    (funcall (if (stringp change) #'fzfa-trace--key-step #'fzfa-trace--run-command) change how-long)
    (fzfa-trace--after-poll (not pushes))))

(defun fzfa-trace--retype (old-length text)
  "Replace the last OLD-LENGTH characters of the input with TEXT."
  (goto-char (fzfa-trace--input-end))
  (delete-char (- old-length))
  (insert text))

(fzfa-trace-verb (chooser) type (old-length text)
  (fzfa-trace--change 'short (lambda () (fzfa-trace--retype old-length text))))

(fzfa-trace-verb (chooser) rush (old-length text)
  (fzfa-trace--change 'short (lambda ()
                               (fzfa-trace--retype old-length text)
                               (setq fzfa-trace--interruption #'fzfa-trace--interrupt))))

(fzfa-trace-verb (chooser) edit (start old-length flags)
  (fzfa-trace--change 'long (lambda ()
                              (save-excursion
                                (goto-char (+ (minibuffer-prompt-end) start))
                                (insert flags)
                                (delete-char old-length)))))

(fzfa-trace-verb (chooser) backspace (filter-length)
  (fzfa-trace--change 'short (lambda ()
                               (let ((from-end (- (fzfa-trace--input-end) (point))))
                                 (goto-char (- (fzfa-trace--input-end) filter-length))
                                 (ignore-error text-read-only (delete-char -1))
                                 (goto-char (- (fzfa-trace--input-end) from-end))))))

(fzfa-trace-verb (chooser) press (key &optional cycles)
  (if (member key '("C-n" "C-p"))
      (fzfa-trace--key-step key 'short)
    (fzfa-trace--change (if cycles 'long 'short) key)))

(fzfa-trace-verb (chooser) narrow (answer)
  (setq fzfa-trace--menu-answer answer)
  (fzfa-trace--change 'long
                      (if (or (not fzfa-trace-pins) (equal answer "C-g"))
                          "<"
                        (lambda ()
                          (fzfa-trace--press "<")
                          (setq fzfa-trace--menu-left
                                (fzfa-trace--truth (and fzfa-trace--menu-text (eq fzfa-trace--menu-text (fzfa-trace--over-prompt)))))))
                      t))

(fzfa-trace-verb (chooser) preview () (fzfa-trace--key-step "C-c p" 'short))
(fzfa-trace-verb (chooser) pause () (fzfa-trace--idle 'long))
(fzfa-trace-verb (chooser) leave () (fzfa-trace--command-step 'short (select-window fzfa-trace--own-window)))
(fzfa-trace-verb (chooser) return () (fzfa-trace--command-step 'short (select-window (minibuffer-window))))

(fzfa-trace-verb (chooser) apply (rests)
  (when (eq rests 'true)
    (fzfa-trace--idle 'long))
  (fzfa-trace--command-step 'short (let ((fzfa-trace--visiting t)) (fzfa-trace--press "C-c a")))
  (fzfa-trace--then
   (setq fzfa-trace--on-copy
         (fzfa-trace--truth (and (fzfa-trace--rows-on-show)
                                 (string-prefix-p "/" (fzfa-trace--line-in fzfa-trace--own-window))
                                 (not (buffer-file-name (window-buffer fzfa-trace--own-window))))))))

(defun fzfa-trace--arrive (function &optional keeping)
  "Call FUNCTION, which may bring rows, as a process filter would be called.
Unless KEEPING their row, the user goes to the first."
  (let ((waiting (and fzfa-trace--view (not (fzfa-trace--view-drawn fzfa-trace--view)))))
    (cond (keeping (fzfa-trace--idle 'long))
          ((and fzfa-trace--view (not waiting)) (fzfa-trace--go-to-top 'long)))
    (fzfa-trace--in-turn function)
    (unless waiting
      (fzfa-trace--idle 'long))
    ;; The prompt is drawn before the frontend has found the row again.
    (when keeping
      (fzfa-trace--command-step 'short))))

(fzfa-trace-verb (chooser) deliver (label list &optional keeping)
  (push list fzfa-trace--answers)
  (fzfa-trace--arrive (lambda ()
                        (dolist (request (reverse fzfa-trace--requests))
                          (when (memq label (list 'all (car request)))
                            (fzfa-trace--answer-request request (mapcar #'copy-sequence list)))))
                      keeping))

(fzfa-trace-verb (chooser) emit (source lines &optional keeping)
  (fzfa-trace--arrive (lambda () (fzfa-trace--each-handle source #'fzfa-trace--write lines)) keeping))

(fzfa-trace-verb (chooser) exit (source status)
  (fzfa-trace--arrive (lambda () (fzfa-trace--each-handle source #'fzfa-trace--end status)))
  (fzfa-trace--after-poll t))

(fzfa-trace-verb (chooser) inspect (text &optional source)
  (let ((candidate (fzfa-trace--on-show text source)))
    (push (fzfa-trace--looks candidate) fzfa-trace--looks-of)
    (setq fzfa-trace--aligned (fzfa-trace--truth (or (length= fzfa-trace--offered 1) (fzfa-trace--notes-aligned-p))))
    (when fzfa-trace-pins
      (push (fzfa-trace--row candidate) fzfa-trace--inspected))))

(defun fzfa-trace--aside (function)
  "Open a plain minibuffer, call FUNCTION in it, and close it."
  (fzfa-trace--command-step 'short
    (let* ((decorate fzfa-prompt-function)
           (fzfa-prompt-function (lambda (data) (fzfa-trace--note-intrusion) (funcall decorate data))))
      (fzfa-trace-enter-minibuffer "aside: " nil nil #'ignore (lambda () (run-hooks 'post-command-hook) (funcall function))))))

(fzfa-trace-verb (chooser) aside ()
  (fzfa-trace--aside (lambda () (setq fzfa-trace--ivy-intact (fzfa-trace--truth (fzfa-trace--ivy-intact-p))))))

(defun fzfa-trace--leave-picker (how function)
  "Call FUNCTION as a command.  If that gives non-nil, leave as HOW says."
  (fzfa-trace--command-step 'short
    (when (funcall function)
      (throw 'fzfa-trace-leave how))))

(defun fzfa-trace--leave-with (how text source)
  "Leave the minibuffer as HOW says, with the candidate of TEXT and SOURCE in it."
  (fzfa-trace--leave-picker
   how (lambda ()
         (let ((candidate (fzfa-trace--on-show text source)))
           (when (eq how 'accept)
             (setq fzfa-trace--leftover (- (length (fzfa-trace--insert-choice candidate)) (length candidate))))
           ;; Any leftover has been recorded.  Without it, the trace can go on.
           (let ((inhibit-modification-hooks t))
             (delete-minibuffer-contents)
             (insert candidate)))
         (or (eq how 'dismiss) (eq (fzfa-trace--frontend-name) 'ivy) (fzfa-trace--submits-p)))))

(defun fzfa-trace--submits-p ()
  "Press RET on the input, and return non-nil unless the frontend refuses it."
  (eq (setq fzfa-trace--refused (fzfa-trace--truth (not (fzfa-trace--takes-input-p)))) 'false))

(fzfa-trace-verb (chooser) accept (&optional text source)
  (pcase text
    ('nil (fzfa-trace--leave-picker 'accept #'fzfa-trace--submits-p))
    ;; A picker that should stay open is kept open, so that the trace can go on.
    ('refused (fzfa-trace--command-step 'short (fzfa-trace--submits-p)))
    (_ (fzfa-trace--leave-with 'accept text source))))

(fzfa-trace-verb (chooser) dismiss (text &optional source) (fzfa-trace--leave-with 'dismiss text source))

(fzfa-trace-verb (chooser) collect (text source)
  (setq fzfa-trace--collected (cons (fzfa-trace--metadata 'category) (fzfa-trace--on-show text source)))
  (fzfa-trace--leave-picker 'dismiss #'always))

(fzfa-trace-verb (chooser) quit () (fzfa-trace--leave-picker 'quit #'always))

(provide 'fzfa-trace-chooser-keys)
;;; fzfa-trace-chooser-keys.el ends here
