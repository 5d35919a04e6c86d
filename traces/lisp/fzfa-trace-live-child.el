;;; fzfa-trace-live-child.el --- Real commands that write what a trace says -*- lexical-binding: t; -*-

;;; Commentary:

;; Each command is the same script, which copies a named pipe to its output, so
;; nothing from a trace reaches a shell.  The subject starts it, through the
;; real fzf-native.  That reads and scores in threads, and is given time to
;; finish before the subject can look, so that no trace depends on a race.
;;
;; Each process is also waited for as it ends.  Its SIGCHLD could otherwise
;; interrupt a write to the terminal, and Emacs does not try that write again.

;;; Code:

(require 'fzfa-trace-live-agenda)

(declare-function fzf-native-async-status "ext:fzf-native-module")
(declare-function fzf-native-async-stop "ext:fzf-native-module")

(defconst fzfa-trace-live-child--script
  (concat "echo $$ $PPID >\"$1.pid\"\ncat \"$1.pipe\"\nread -r how <\"$1.end\"\n"
          "[ \"$how\" != killed ] || kill -s KILL $$\nexit \"$how\"\n")
  "The command.  Its argument is its number.")

(fzfa-trace-defstate fzfa-trace-live-child--folder nil
  "This trace's temporary folder, once it has one.")

(fzfa-trace-defstate fzfa-trace-live-child--processes nil
  "An alist of each command's number and the process that fills its pipe.")

(fzfa-trace-defstate fzfa-trace-live-child--handles nil
  "The handles that the subject has started.  Holding them keeps a leak visible.")

(fzfa-trace-defstate fzfa-trace-live-child--patience 3
  "How many seconds to wait for a command or for fzf-native.
It is short once it has run out, since the trace has failed by then.")

(defun fzfa-trace-live-child--start (key script argument)
  "Start a shell on SCRIPT, with ARGUMENT as $0, and file it under KEY."
  (setf (alist-get key fzfa-trace-live-child--processes)
        (make-process :name "fzfa-trace-child" :command (list "/bin/sh" "-c" script argument)
                      :connection-type 'pipe :coding 'utf-8-unix :noquery t :sentinel #'ignore
                      :filter (lambda (process _) (process-put process 'ready t)))))

(defun fzfa-trace-live-child--wait (done)
  "Run no timer until the function DONE returns non-nil, or patience runs out."
  (let ((deadline (time-add nil fzfa-trace-live-child--patience))
        timer-list timer-idle-list throw-on-input)
    (while (not (or (funcall done)
                    (and (time-less-p deadline nil) (setq fzfa-trace-live-child--patience 0.05))))
      (sleep-for 0.001))))

(defun fzfa-trace-live-child-folder ()
  "Return the folder in which commands run."
  (unless fzfa-trace-live-child--folder
    (let ((folder (file-name-as-directory (make-temp-file "fzfa-trace-child-" t))))
      (setq fzfa-trace-live-child--folder folder
            ;; The prompt shows the folder, and must fit on one row.
            directory-abbrev-alist `((,(concat "\\`" (regexp-quote folder)) . "/child/")))
      (write-region fzfa-trace-live-child--script nil (concat folder "child") nil 'silent)))
  fzfa-trace-live-child--folder)

(defun fzfa-trace-live-child--file (number extension)
  "Return the file of the command NUMBER that has EXTENSION."
  (format "%s%d.%s" (fzfa-trace-live-child-folder) number extension))

(defun fzfa-trace-live-child-command (number)
  "Prepare the command NUMBER, and return its command line."
  (let ((pipe (fzfa-trace-live-child--file number "pipe")))
    (call-process "mkfifo" nil nil nil pipe)
    (fzfa-trace-live-child--start number "exec 3>\"$0\"; echo ready; cat >&3; cat >/dev/null" pipe))
  (format "sh child %d" number))

(defun fzfa-trace-live-child--statuses ()
  "Return the status of each handle that has not been stopped."
  (delq nil (mapcar #'fzf-native-async-status fzfa-trace-live-child--handles)))

(defun fzfa-trace-live-child-count ()
  "Return how many commands the subject has started and not stopped."
  (length (fzfa-trace-live-child--statuses)))

(defun fzfa-trace-live-child--busy-p (status)
  "Return non-nil if the handle that has STATUS will go on scoring by itself."
  (pcase (plist-get status :state)
    ((or 'queued 'running) t)
    ;; An empty pool is stale for as long as its command runs.
    ('complete (and (plist-get status :stale)
                    (or (plist-get status :reader-done) (> (plist-get status :pool-generation) 0))))))

(defun fzfa-trace-live-child-await (rows endings)
  "Wait until fzf-native has read ROWS rows and ENDINGS endings, and scored them."
  (fzfa-trace-live-child--wait
   (lambda ()
     (let ((statuses (fzfa-trace-live-child--statuses)))
       (and (>= (apply #'+ (mapcar (lambda (status) (plist-get status :pool-generation)) statuses)) rows)
            (>= (seq-count (lambda (status) (plist-get status :reader-done)) statuses) endings)
            (not (seq-some #'fzfa-trace-live-child--busy-p statuses)))))))

(defun fzfa-trace-live-child-write (number output rows endings)
  "Have the command NUMBER write OUTPUT, or end with it if it is no string.
ROWS and ENDINGS are as for `fzfa-trace-live-child-await'."
  (let ((process (alist-get number fzfa-trace-live-child--processes)))
    (fzfa-trace-live-child--wait (lambda () (process-get process 'ready)))
    (if (stringp output)
        (process-send-string process output)
      (write-region (format "%s\n" output) nil (fzfa-trace-live-child--file number "end") nil 'silent)
      (process-send-eof process)
      (fzfa-trace-live-child--wait (lambda () (not (process-live-p process)))))
    (fzfa-trace-live-child-await rows endings)
    ;; A subject may take more than one poll to show what has come.
    (fzfa-trace-live-then #'fzfa-trace-live-settle #'fzfa-trace-live-settle)))

(defun fzfa-trace-live-child--exists-p (pid)
  "Return non-nil if the process PID has not been reaped."
  (eql (signal-process pid 0) 0))

(defun fzfa-trace-live-child--pids ()
  "Return the process that Emacs started for each command that has begun."
  (mapcan (lambda (file)
            (with-temp-buffer
              (insert-file-contents-literally file)
              (last (remq (emacs-pid) (mapcar #'string-to-number (split-string (buffer-string)))))))
          (and fzfa-trace-live-child--folder (directory-files fzfa-trace-live-child--folder t "\\.pid\\'"))))

(defun fzfa-trace-live-child--await-stop ()
  "Wait until no more commands run than fzf-native still reads."
  (let ((pids (fzfa-trace-live-child--pids))
        (reading (seq-count (lambda (status) (not (plist-get status :reader-done))) (fzfa-trace-live-child--statuses))))
    (fzfa-trace-live-child--wait (lambda () (<= (seq-count #'fzfa-trace-live-child--exists-p pids) reading)))))

(defun fzfa-trace-live-child-tidy ()
  "Record and stop the commands that the subject has left, and remove their files."
  (dolist (handle fzfa-trace-live-child--handles)
    (when (fzf-native-async-status handle)
      (fzfa-trace-leak "command")
      (fzf-native-async-stop handle)))
  (when fzfa-trace-live-child--folder
    (delete-directory fzfa-trace-live-child--folder t))
  (pcase-dolist (`(,_ . ,process) fzfa-trace-live-child--processes)
    (when (process-live-p process)
      (signal-process (- (process-id process)) 'KILL))
    (fzfa-trace-live-child--wait (lambda () (not (process-live-p process))))
    (delete-process process)))

(defun fzfa-trace-live-child--install ()
  "Watch the real fzf-native's handles, if it is there and has any."
  (when (and (featurep 'fzf-native-module) (fboundp 'fzf-native-async-submit))
    (setq shell-file-name "/bin/sh")
    (fzfa-trace-replace fzf-native-async-start (&rest arguments)
      (car (push (apply original arguments) fzfa-trace-live-child--handles)))
    (fzfa-trace-replace fzf-native-async-stop (handle)
      (prog1 (funcall original handle)
        (fzfa-trace-live-child--await-stop)))
    (fzfa-trace-replace fzf-native-async-submit (&rest arguments)
      (prog1 (apply original arguments)
        (fzfa-trace-live-child-await 0 0)))))

(add-hook 'fzfa-trace-live-install-hook #'fzfa-trace-live-child--install)

(provide 'fzfa-trace-live-child)
;;; fzfa-trace-live-child.el ends here
