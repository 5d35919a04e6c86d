;;; agree.el --- Compare the scripted fzf-native with the real one -*- lexical-binding: t; -*-

;;; Commentary:

;; Takes the same random steps on a handle of each module, lets both go quiet,
;; and prints each answer in which they differ.

;;; Code:

(require 'cl-lib)
(require 'fzfa-trace-live-child)
(require 'fzfa-trace-matcher)

(defvar fzf-native-case-mode)
(defvar fzf-native-fuzzy)

(defvar agree-real nil "The real handle.")
(defvar agree-scripted nil "The scripted handle.")
(defvar agree-command 0 "The number of the real command.")
(defvar agree-steps nil "This case's steps, newest first.")
(defvar agree-generations nil "Both handles' snapshot generations and generations at the last quiet point.")
(defvar agree-answered nil "The requests that have completed since the last line came.")
(defvar agree-counts nil "An alist of how often each kind of step was taken.")

(defconst agree-keys
  '(:state :stale :pool-generation :filtered :total :error :producer-exit-status :producer-state :reader-done
           :request-id :latest-request-id :result-request-id :result-pool-generation :query))

(defun agree-pick (&rest choices)
  (nth (random (length choices)) choices))

(defun agree-verb (name &rest arguments)
  (apply (alist-get name (alist-get 'native fzfa-trace--verbs)) arguments))

(defun agree-check (what real scripted)
  (unless (equal real scripted)
    (princ (format "%s: real %S, scripted %S, after %S\n" what real scripted (reverse agree-steps)))
    (throw 'agree-case nil)))

(defun agree-note (&rest step)
  (push step agree-steps)
  (cl-incf (alist-get (car step) agree-counts 0)))

(defun agree-compare-status (real scripted)
  (agree-check "an answer" (and real t) (and scripted t))
  (dolist (key agree-keys)
    (agree-check key (plist-get real key) (plist-get scripted key)))
  (agree-check :producer-error (stringp (plist-get real :producer-error)) (stringp (plist-get scripted :producer-error))))

(defun agree-compare ()
  "Compare what both say of every id, their snapshots, and which generations have risen."
  (let ((real (fzf-native-async-snapshot agree-real)) (scripted (fzfa-trace--snapshot agree-scripted)))
    (agree-compare-status real scripted)
    (dotimes (id (+ 2 (or (plist-get real :latest-request-id) 0)))
      (agree-compare-status (fzf-native-async-status agree-real id) (fzfa-trace--status agree-scripted id)))
    ;; The scripted matcher does not rank, so under a limit it may keep other lines.
    (let ((summary (lambda (snapshot)
                     (let ((lines (plist-get snapshot :candidates)))
                       (if (eql (length lines) (plist-get snapshot :filtered)) (sort lines #'string<) (length lines))))))
      (agree-check :candidates (funcall summary real) (funcall summary scripted)))
    ;; Threads decide by how much a generation rises.
    (let* ((now (list (plist-get real :snapshot-generation) (plist-get scripted :snapshot-generation)
                      (fzf-native-async-generation agree-real) (fzfa-trace--generation agree-scripted)))
           (moves (cl-mapcar (lambda (new old) (and new (cl-signum (- new old)))) now agree-generations)))
      (agree-check "the move of :snapshot-generation" (nth 0 moves) (nth 1 moves))
      (agree-check "the move of the generation" (nth 2 moves) (nth 3 moves))
      (setq agree-generations now))))

(defun agree-submit ()
  (let* ((query (agree-pick "" "a" "a" "al" "z")) (limit (agree-pick nil nil nil 2))
         (request (list query limit))
         (cached (member request agree-answered)))
    (agree-note (if cached 'cached 'submit) query limit)
    (when cached
      (agree-verb 'next-submit 'cached))
    (agree-check "the id" (fzf-native-async-submit agree-real query limit) (fzfa-trace--submit agree-scripted query limit))
    (if cached
        (agree-compare-status (fzf-native-async-status agree-real) (fzfa-trace--status agree-scripted))
      ;; The cache keeps one result for each query.
      (setq agree-answered (cons request (assoc-delete-all query agree-answered))))
    (fzfa-trace-live-child-await 0 0)))

(defun agree-write (output endings)
  (cl-letf (((symbol-function 'fzfa-trace-live-then) #'ignore))
    (fzfa-trace-live-child-write agree-command output (fzfa-trace-handle-pool agree-scripted) endings)))

(defun agree-emit ()
  (let ((lines (cl-loop repeat (1+ (random 3)) collect (agree-pick "alpha" "beta" "salt" "fig"))))
    (agree-note 'emit lines)
    (agree-verb 'emit lines)
    (setq agree-answered nil)
    (agree-write (concat (string-join lines "\n") "\n") 0)))

(defun agree-exit ()
  (let ((status (agree-pick 0 0 7)))
    (agree-note 'exit status)
    (agree-verb 'exit status)
    (agree-write status 1)
    ;; The reader is done a moment before it raises the generations.
    (fzfa-trace-live-child--wait (lambda () (> (fzf-native-async-generation agree-real) (nth 2 agree-generations))))))

(defun agree-stop ()
  (agree-note 'stop)
  (dotimes (_ 2)
    (agree-check "a stop" (fzf-native-async-stop agree-real) (fzfa-trace--stop agree-scripted)))
  (agree-compare)
  (agree-check "a submit" (condition-case nil (fzf-native-async-submit agree-real "a") (error 'signals))
               (condition-case nil (fzfa-trace--submit agree-scripted "a") (error 'signals))))

(defun agree-case ()
  (setq agree-steps nil agree-answered nil agree-generations '(0 0 0 0)
        agree-scripted (fzfa-trace--start "child")
        agree-real (fzf-native-async-start (fzfa-trace-live-child-command (cl-incf agree-command)) (fzfa-trace-live-child-folder))
        fzfa-trace-live-child--handles (list agree-real))
  (agree-compare)
  (dotimes (_ (random 16))
    (funcall (if (fzfa-trace-handle-exit agree-scripted)
                 #'agree-submit
               (agree-pick #'agree-submit #'agree-submit #'agree-submit #'agree-submit #'agree-emit #'agree-emit #'agree-exit)))
    (fzfa-trace-matcher-progress)
    (agree-compare))
  (agree-stop))

(defun agree-run (cases)
  "Compare the modules on so many CASES, and print how many steps of each kind they took."
  (require 'fzf-native)
  (fzf-native-load-dyn)
  (setq shell-file-name "/bin/sh" fzf-native-fuzzy nil fzf-native-case-mode 'respect)
  (dotimes (number cases)
    (random (number-to-string number))
    (unwind-protect (catch 'agree-case (agree-case))
      (fzfa-trace-live-child-tidy)
      (setq fzfa-trace-live-child--folder nil fzfa-trace-live-child--processes nil)))
  (princ (format "took %s\n" (sort (mapcar #'car agree-counts) #'string<))))

;;; agree.el ends here
