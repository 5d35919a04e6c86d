;;; fzfa-trace-live-stream-defects.el --- Defects for the stream model -*- lexical-binding: t; -*-

;;; Commentary:

;; The functions that traces/stream.hcl names.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-live-defects)

(defun fzfa-trace-stream--change-rows (change)
  "Until the repair, have the function CHANGE alter each list on its way out."
  (fzfa-trace-live-around-lookup
   (lambda (rows)
     (let ((changed (funcall change (copy-sequence rows))))
       (unless (equal changed rows)
         (fzfa-trace-trigger))
       changed))))

(defun fzfa-trace-defect-rows-undecoded ()
  "Hand the frontend the bytes of each row, not its text."
  (fzfa-trace-stream--change-rows (lambda (rows) (mapcar (lambda (row) (encode-coding-string row 'utf-8-unix)) rows))))

(defun fzfa-trace-defect-rows-deduplicated ()
  "Drop each row that repeats an earlier one."
  (fzfa-trace-stream--change-rows #'delete-dups))

(defun fzfa-trace-stream--change-command (change)
  "Until the repair, start what the function CHANGE makes of each command."
  (fzfa-trace-around fzf-native-async-start (command &rest arguments)
    (fzfa-trace-trigger)
    (apply original (funcall change command) arguments)))

(defun fzfa-trace-defect-failure-hidden ()
  "Have each command end well, whatever its status."
  (fzfa-trace-stream--change-command (lambda (command) (concat command "; true"))))

(defun fzfa-trace-defect-ugrep-rows-lost ()
  "Have ugrep leave out the files in subfolders, and any with a space."
  (fzfa-trace-stream--change-command
   (lambda (command) (if (string-prefix-p "ugrep" command) (concat command " | grep -v '[/ ]'; true") command))))

(defvar fzf-native-max-line-length)

(defun fzfa-trace-defect-reader-uncapped ()
  "Start each command without the cap."
  (fzfa-trace-around fzf-native-async-start (&rest arguments)
    (fzfa-trace-trigger)
    (let (fzf-native-max-line-length) (apply original arguments))))

(defun fzfa-trace-defect-command-kept ()
  "Never stop a command while its picker is open, or as it ends."
  (fzfa-trace-around fzfa-completing-read (&rest options)
    (cl-letf (((symbol-function 'fzf-native-async-stop) (lambda (_) (fzfa-trace-trigger))))
      (apply original options))))

(provide 'fzfa-trace-live-stream-defects)
;;; fzfa-trace-live-stream-defects.el ends here
