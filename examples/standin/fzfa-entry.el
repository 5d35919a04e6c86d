;;; fzfa-entry.el --- The functions that commands call -*- lexical-binding: t; -*-

;;; Commentary:

;; A command calls `fzfa-completing-read' and acts on its value.  To merge such
;; commands, or to replay one, each is run as far as that call to learn its
;; source, and run again with the user's choice as the call's value.

;;; Code:

(require 'fzfa-choice)
(require 'fzfa-line)
(require 'map)

(declare-function fzfa--read "fzfa")

(defvar fzfa--multi-mode nil
  "What an outer picker wants of the next call of `fzfa--read', or nil.
That is :extract for its specs, or (:inject . TEXT) to have it return TEXT.")

(defun fzfa-completing-read (&rest spec)
  "Return what the user picks from the source that the plist SPEC describes.
A :command's lines are taken for file names unless SPEC says otherwise."
  (let ((defaults (if (plist-get spec :command)
                      '(:category fzfa-file :resolve-paths t)
                    '(:category fzfa-misc))))
    (fzfa--read (list (append spec defaults (list :directory default-directory)))
                :prompt (or (plist-get spec :prompt) "Pick: "))))

(defun fzfa--answer (command text)
  "Run COMMAND as if the user had picked TEXT in it."
  (let ((fzfa--multi-mode (cons :inject text)))
    (funcall command)))

(defun fzfa--specs-of (entry)
  "Return the specs of ENTRY, which is a command or (COMMAND :narrow KEY)."
  (pcase-let* ((`(,command . ,(map (:narrow key))) (ensure-list entry))
               (specs (catch 'fzfa-extracted (ignore (let ((fzfa--multi-mode :extract)) (funcall command))))))
    (mapcar (lambda (spec)
              (append spec (list :name (string-trim-left (symbol-name command) "fzfa-")
                                 :action (apply-partially #'fzfa--answer command))
                      (and key (list :narrow (if (characterp key) (string key) (format "%s" key))))))
            (plist-get specs :multi-sources))))

(defun fzfa--number-specs (specs)
  "Return SPECS, with a digit or a capital as the narrow key of each that has none."
  (let ((free (seq-difference (mapcar #'string "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")
                              (mapcar (lambda (spec) (plist-get spec :narrow)) specs))))
    (mapcar (lambda (spec) (if (plist-get spec :narrow) spec `(:narrow ,(pop free) ,@spec))) specs)))

(defun fzfa-multi-read (commands &rest options)
  "Pick among the sources of all COMMANDS, and run the one that offered the choice.
OPTIONS are as for `fzfa--read'."
  (let ((specs (mapcan #'fzfa--specs-of commands)))
    (apply #'fzfa--read (if (eq fzfa--multi-mode :extract) specs (fzfa--number-specs specs)) options)))

(defun fzfa--spec-as-left (record)
  "Return the spec of the source that RECORD describes, as the user left it."
  (pcase-let (((map :spec (:command line) :display (:initial-input filter)) record))
    `(:display ,display
               :initial-input ,(if (eq display 'hidden) filter (format "%c%s%c%s" fzfa-separator line fzfa-separator filter))
               ,@(and (plist-get spec :command) (list :command line))
               ,@spec)))

(defun fzfa-replay ()
  "Open the last picker as it was left, and let its command act on the choice."
  (interactive)
  (pcase-let* (((map :sources :prompt :narrow-idx :command :directory) (or (car fzfa--sessions) (user-error "There has been no picker")))
               (this-command command)
               (default-directory directory)
               (text (fzfa--read (mapcar #'fzfa--spec-as-left sources) :prompt prompt :narrow-idx narrow-idx)))
    (if (and text command (length= sources 1)) (fzfa--answer command text) text)))

(provide 'fzfa-entry)
;;; fzfa-entry.el ends here
